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

/** The types that a schema allows, or none when it does not limit them by `type`. */
export function typesOf(schema: Schema): string[] {
  if (schema.type) return [schema.type].flat();
  const branches = schema.anyOf?.map(typesOf) ?? [];
  return branches.some((types) => types.length === 0) ? [] : branches.flat();
}
