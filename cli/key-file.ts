import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { readFile } from "node:fs/promises";
import { UsageError } from "../support/errors.js";

const KINDS = {
  private: { parse: createPrivateKey, form: "an unencrypted private key in PKCS#8 PEM" },
  public: { parse: createPublicKey, form: "a public key in SPKI PEM" },
};

export async function readKey(path: string, kind: keyof typeof KINDS): Promise<KeyObject> {
  // Never echoed, since people pass the key itself in place of its path.
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(`--key takes the path of a PEM file, and that one cannot be read (${code}).`);
  });
  let key: KeyObject;
  try {
    key = KINDS[kind].parse(new TextDecoder().decode(bytes));
  } catch {
    throw new UsageError(`--key: ${path} is not ${KINDS[kind].form}.`);
  }
  if (key.asymmetricKeyType !== "ed25519") {
    throw new UsageError(`--key: ${path} is of type ${key.asymmetricKeyType}, not Ed25519.`);
  }
  return key;
}
