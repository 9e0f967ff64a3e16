export default {
  async showView(page) {
    const session = await page.context().newCDPSession(page);
    session.send("Page.crash").catch(() => {});
  },
};
