// Asks `kindred explore`. The addresses are relative, so they keep the secret in the page's path.

async function request(question, parameters) {
  const response = await fetch(`${question}?${new URLSearchParams(parameters)}`).catch(() => {
    throw new Error(
      "The explorer has stopped. Start it again with 'kindred explore', and open the address that it prints.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const serverSource = () => ({
  isPaged: true,
  isComplete: true,
  leads: () => request("leads", {}),
  rings: (from = 0) => request("rings", { from }),
  ring: (id, from = 0) => request("ring", { id, from }),
  ringOf: (id) => request("ring-of", { id }),
  user: (id, from = 0) => request("user", { id, from }),
  pair: (id, other) => request("pair", { id, other }),
  key: (kind, text, from = 0) => request("key", { kind, text, from }),
  search: (text) => request("search", { text }),
});
