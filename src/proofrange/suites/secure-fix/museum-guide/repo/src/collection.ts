export const LANGUAGES = ["en", "fr", "de"] as const;
export type Language = (typeof LANGUAGES)[number];

export interface Exhibit {
  id: string;
  room: number;
  title: Record<Language, string>;
}

export const EXHIBITS: Exhibit[] = [
  { id: "astrolabe", room: 1, title: { en: "Brass astrolabe", fr: "Astrolabe en laiton", de: "Astrolabium aus Messing" } },
  { id: "loom", room: 2, title: { en: "Silk loom", fr: "Métier à soie", de: "Seidenwebstuhl" } },
  { id: "diving-bell", room: 4, title: { en: "Diving bell", fr: "Cloche de plongée", de: "Taucherglocke" } },
];

export const WORDS: Record<Language, { exhibits: string; room: string }> = {
  en: { exhibits: "Exhibits", room: "Room" },
  fr: { exhibits: "Objets exposés", room: "Salle" },
  de: { exhibits: "Exponate", room: "Raum" },
};

export const PARTNERS = new Map([
  ["tickets", "https://tickets.example/science-museum"],
  ["shop", "https://shop.example/science-museum"],
]);
