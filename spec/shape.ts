export interface SchemaError {
  instancePath: string;
  keyword: string;
  message?: string;
  params: Record<string, unknown>;
}

export type Validator = ((value: unknown) => boolean) & { errors?: SchemaError[] | null };

/** A schema with its compiled validator. `schema` is typed literally, so limits can be read from it. */
export interface Shape<Value, Schema = object> {
  readonly schema: Schema;
  is(value: unknown): value is Value;
  /** The first rule that the value breaks, if any. */
  error(value: unknown): SchemaError | undefined;
  /** That rule in words, such as `result/tools/0 must have required property 'name'`. */
  problem(value: unknown, subject: string): string | undefined;
}

export function shape<Value, Schema>(schema: Schema, validate: Validator): Shape<Value, Schema> {
  // Of a failed anyOf or oneOf, the last error speaks for all its branches.
  const error = (value: unknown): SchemaError | undefined =>
    validate(value) ? undefined : validate.errors?.at(-1);
  return {
    schema,
    is: (value): value is Value => validate(value),
    error,
    problem(value, subject) {
      const broken = error(value);
      return broken && `${subject}${broken.instancePath} ${describeRule(broken)}`;
    },
  };
}

export function describeRule({ keyword, message, params }: SchemaError): string {
  if (keyword === "const") return `must be ${JSON.stringify(params.allowedValue)}`;
  if (keyword === "enum") return `must be one of ${JSON.stringify(params.allowedValues)}`;
  if (keyword === "additionalProperties") return `has the unknown key "${params.additionalProperty}"`;
  return message ?? `breaks the rule ${keyword}`;
}

type ConstantProperties = Record<string, { const: unknown }>;
type Constants<Properties extends ConstantProperties> = {
  readonly [Key in keyof Properties]: Properties[Key]["const"];
};

/** Reads a table of codes or limits, written in a schema as an object of `const` properties. */
export function constantsOf<Properties extends ConstantProperties>(table: {
  schema: { properties: Properties };
}): Constants<Properties> {
  const entries = Object.entries(table.schema.properties).map(([key, value]) => [key, value.const]);
  return Object.fromEntries(entries);
}
