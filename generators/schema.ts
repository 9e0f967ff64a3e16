/** The part of JSON Schema that the generators read. A Shape's `schema` fits it. */
export interface Schema {
  type?: string | readonly string[];
  const?: unknown;
  enum?: readonly unknown[];
  anyOf?: readonly Schema[];
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Readonly<Record<string, Schema>>;
  required?: readonly string[];
  description?: string;
}

export function typesOf(schema: Schema): string[] {
  return [schema.type ?? schema.anyOf?.flatMap(typesOf) ?? []].flat();
}
