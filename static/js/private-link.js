// Tells the server that the private link has been copied or sent, so that it is offered no more.
import { post } from "./outbox.js";

const form = document.getElementById("saved");

document.addEventListener("handed-over", async () => {
  const answer = form && (await post(location.pathname, {}).catch(() => null));
  if (answer?.status === 204) form.hidden = true;
});
