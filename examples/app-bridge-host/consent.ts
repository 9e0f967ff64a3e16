import { ProtocolError } from "@modelcontextprotocol/client";

let answerOpenPrompt: ((isGiven: boolean) => void) | undefined;

export function declineOpenPrompt(): void {
  answerOpenPrompt?.(false);
}

/** Throws unless the user agrees. While one prompt is open, any other request is declined unasked. */
export async function getConsent(question: string, quotation = ""): Promise<void> {
  if (answerOpenPrompt || !(await ask(question, quotation))) {
    throw new ProtocolError(-32000, "The user declined this request");
  }
}

function ask(question: string, quotation: string): Promise<boolean> {
  const sheet = document.body.appendChild(document.createElement("div"));
  const root = sheet.attachShadow({ mode: "open" });
  root.append(document.querySelector("template")?.content.cloneNode(true) ?? "");
  root.querySelector("p")?.append(question);
  root.querySelector("blockquote")?.append(quotation);
  root.querySelector("section")?.focus();
  return new Promise((resolve) => {
    const answer = (isGiven: boolean): void => {
      answerOpenPrompt = undefined;
      sheet.remove();
      resolve(isGiven);
    };
    answerOpenPrompt = answer;
    for (const button of root.querySelectorAll("input")) button.onclick = () => answer(button.name === "yes");
    sheet.onkeydown = ({ key }) => {
      if (key === "Escape") answer(false);
    };
  });
}
