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

/** Resolves to the answer, or rejects with a message that is fit to show. */
export async function get(route, parameters, signal) {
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
  return response.json();
}

/** Resolves to a job's rows, the facts of its result as a whole, and its notes. */
export const getInFull = (route, parameters, signal) =>
  get(route, { ...parameters, format: "full" }, signal);
