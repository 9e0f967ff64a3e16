import "allternit-conformance/allternit-ext.js";
import { App } from "@modelcontextprotocol/ext-apps";

const input = document.querySelector("input") as HTMLInputElement;
const button = document.querySelector("button") as HTMLButtonElement;
const output = document.querySelector("output") as HTMLOutputElement;

await new App({ name: "Notes", version: "1.0.0" }).connect();

const { allternit } = window;
if (allternit && (await allternit.detect()) && allternit.supports("saveArtifact")) {
  button.hidden = false;
  button.onclick = async () => {
    output.value = await allternit
      .saveArtifact({ title: "Note", mimeType: "text/plain", content: input.value })
      .then(
        ({ address }) => `Saved as ${address}`,
        ({ code, message }) => (code === -32000 ? "Not saved." : message),
      );
  };
} else {
  output.value = "This host has no library. Copy the note to keep it.";
}
