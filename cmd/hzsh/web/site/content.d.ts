/** What build.js puts in the page's script. */
declare const CONTENT: {
  /** The version of the game that hzsh follows. */
  game: string;
  /** The name of the example that a first visit shows. */
  first: string;
  lessons: { name: string; title: string }[];
  examples: Record<string, string>;
  addresses: { engine: string; worker: string; replay: string };
  engineBytes: number;
};
