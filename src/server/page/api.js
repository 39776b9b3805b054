// Asks the server. Addresses are relative, so that the page works under a proxy's prefix.

/** An array repeats its parameter, and an empty value leaves it out. */
export function queryOf(parameters) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values].flat()) {
      if ((value ?? "") !== "") query.append(name, value);
    }
  }
  return query;
}

export const csvAddress = (route, parameters) =>
  `api/${route}?${queryOf({ ...parameters, format: "csv" })}`;

/** Resolves to the answer and its notes, or rejects with a message that is fit to show. */
export async function getWithNotes(route, parameters, signal) {
  let response;
  try {
    response = await fetch(`api/${route}?${queryOf(parameters)}`, { signal });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server cannot be reached.");
  }
  if (!response.ok) {
    // A proxy's own errors are not JSON.
    const refusal = await response.json().catch(() => ({}));
    throw new Error(refusal.error ?? `The server answered with status ${response.status}.`);
  }
  const notes = JSON.parse(decodeURIComponent(response.headers.get("Plaudit-Notes") ?? "[]"));
  return { answer: await response.json(), notes };
}

export const get = async (route, parameters, signal) =>
  (await getWithNotes(route, parameters, signal)).answer;
