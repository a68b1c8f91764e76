// The browser's Unicode data, in the forms of Swift's tables. Engine/unicode.c is the other side.

/** By Swift's numbers. */
const CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn".split(" ");
/** By Swift's bits. A dash stands for one that browsers lack, and that the engine does not ask for. */
const PROPERTIES = `CWCF CWCM CWL CWKCF CWT CWU AHex Alpha Bidi_C Bidi_M CI Cased Dash DI Dep Dia Emoji EMod EBase EPres
  Ext - Gr_Base Gr_Ext Hex IDC IDSB IDST IDS Ideo Join_C LOE Lower Math NChar Pat_Syn Pat_WS QMark Radical STerm SD Term
  UIdeo Upper VS space XIDC XIDS`.split(/\s+/);

/** @param {string} property */
const pattern = (property) => new RegExp(`\\p{${property}}`, "u");

/**
 * @template Value
 * @param {(character: string) => Value} find
 * @returns {(scalar: number) => Value}
 */
function remembering(find) {
  const known = new Map();
  return (scalar) => {
    if (!known.has(scalar)) known.set(scalar, find(String.fromCodePoint(scalar)));
    return known.get(scalar);
  };
}

export function unicodeTables() {
  const categories = CATEGORIES.map(pattern);
  const properties = PROPERTIES.map((name) => (name === "-" ? null : pattern(name)));
  return {
    category: remembering((character) => categories.findIndex((category) => category.test(character))),
    properties: remembering((character) =>
      properties.reduce((bits, has, bit) => (has?.test(character) ? bits | (1n << BigInt(bit)) : bits), 0n),
    ),
    /** Empty for a character that has none, and for Hangul, whose parts Swift computes. */
    decomposition: remembering((character) => {
      const parts = character.normalize("NFD");
      return parts === character || /[가-힣]/.test(character) ? "" : parts;
    }),
    /**
     * @param {number} first
     * @param {number} second
     */
    composition(first, second) {
      const [whole, rest] = String.fromCodePoint(first, second).normalize("NFC");
      return rest === undefined ? whole.codePointAt(0) : -1;
    },
  };
}
