import { randomUUID } from "node:crypto";
import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { SUITE } from "../../../support/package-files.js";

/**
 * One connector's OAuth credentials. The MCP client's `auth` runs discovery, the code flow with PKCE and
 * refreshing, and keeps what it must remember here.
 */
export class SignIn implements OAuthClientProvider {
  readonly sdkLogger = {};
  /** Where the user is to approve. It holds the `state` that the callback must bring back. */
  authorizationUrl?: URL;
  private storedTokens?: StoredOAuthTokens;
  private verifier = "";
  private discovered?: OAuthDiscoveryState;

  constructor(
    readonly redirectUrl: string,
    /** The one configured on the connector. Without it, the host registers itself. */
    private client?: StoredOAuthClientInformation,
  ) {}

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: SUITE.name,
      redirect_uris: [this.redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    };
  }

  /** A state is good for one callback. */
  claim(state: string): boolean {
    if (this.authorizationUrl?.searchParams.get("state") !== state) return false;
    this.authorizationUrl = undefined;
    return true;
  }

  state(): string {
    return randomUUID();
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
  }

  clientInformation(): StoredOAuthClientInformation | undefined {
    return this.client;
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.client = client;
  }

  tokens(): StoredOAuthTokens | undefined {
    return this.storedTokens;
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.storedTokens = tokens;
  }

  codeVerifier(): string {
    return this.verifier;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.discovered;
  }

  saveDiscoveryState(discovered: OAuthDiscoveryState): void {
    this.discovered = discovered;
  }
}
