// What a search finds.
import { keyColumns, userColumn } from "../columns.js";
import { about } from "../data.js";
import { card, heading, note } from "../dom.js";
import { keyAddress, userAddress } from "../links.js";
import { causes, leftOut, noEvidence } from "../notices.js";
import { source } from "../source.js";
import { table } from "../table.js";
import { KEYS } from "../words.js";
import { missingUser } from "./user.js";

/** Returns the address of the one thing that the text names, if there is just one. */
export async function addressOfOnlyHit(text) {
  const { id, presence, keys } = await source.search(text);
  const hits = [...(presence === "present" ? [userAddress({ id })] : []), ...keys.map(keyAddress)];
  return hits.length === 1 ? hits[0] : undefined;
}

function missingAddress(text) {
  if (!about.evidence) return card("Addresses cannot be searched", noEvidence());
  if (!source.isComplete) return leftOut("This address", "show", [], [`--ip=${text}`]);
  return card(
    "No shared IP is there",
    causes("nobody used it, or only one user did", about.noKeyCauses),
  );
}

export async function searchPage(text) {
  const { id, presence, users, keys, isAddress, isCut } = await source.search(text);
  const isMissing =
    presence !== "present" &&
    !keys.length &&
    (!users.length || (presence === "left out" && about.form !== "case"));
  return [
    heading(
      "Search",
      text,
      isCut && note("Only the first hits are listed. Type more to narrow them."),
    ),
    isMissing && (isAddress && /[.:]/.test(id) ? missingAddress(text) : missingUser(id, presence)),
    keys.length > 0 &&
      card(
        `Shared ${KEYS}`,
        table(
          "found-keys",
          { rows: keys },
          keyColumns((key) => key),
          { opens: keyAddress },
        ),
      ),
    users.length > 0 &&
      card(
        source.isPaged ? "Ids that start with it" : `Ids in this ${about.form} that start with it`,
        table("found-users", { rows: users }, [userColumn("User", "user_id", (user) => user)], {
          opens: userAddress,
        }),
      ),
  ];
}
