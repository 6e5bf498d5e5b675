/** Stands between a page and its model's worker. Give `watch` to `visit` as its `prepare`. */
export class Batches {
  /** Every question that has reached the worker. */
  asked = [];
  #trap;

  watch = async (page) => {
    await page.exposeFunction('mayAsk', async (questions) => {
      const trap = this.#trap;
      if (trap?.wanted(questions, this.asked)) {
        this.#trap = undefined;
        await new Promise(trap.held);
      }
      this.asked.push(...questions);
    });
    await page.context().addInitScript(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = async function (message, ...rest) {
        if (message.path?.[0] === 'answer') await window.mayAsk(message.argumentList[0].value);
        post.call(this, message, ...rest);
      };
    });
  };

  /** Stops the run at the next batch that is `wanted`, and gives a function that lets it go on. */
  holdAt(wanted) {
    return new Promise((held) => (this.#trap = { wanted, held }));
  }
}
