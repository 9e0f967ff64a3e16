export interface Certificate {
  key: string;
  cert: string;
}

/** A self-signed PEM certificate for one host name. An elliptic key takes milliseconds to make. */
export async function selfSignedCertificate(hostName: string): Promise<Certificate> {
  const { default: selfsigned } = await import("selfsigned");
  const subject = [{ name: "commonName", value: hostName }];
  const made = await selfsigned.generate(subject, { keyType: "ec", algorithm: "sha256" });
  return { key: made.private, cert: made.cert };
}
