// The JSON of a film. Places and sizes are in 32nds of a block, and every list is sorted by `at`, a frame.

/** `marks` has the bits of bold, italic, underlined, strikethrough and obfuscated. */
type Span = { text: string; color?: number; marks?: number };

/** Rows of a frame, x, y, z and yaw. As sent, each is its difference from the row before. */
type Track = number[];

type Look = {
  at: number;
  presence: "here" | "dead" | "gone";
  name: Span[];
  width: number;
  states: string[];
};

type Figure = {
  label: string;
  player: boolean;
  track: Track;
  health: [frame: number, health: number, most: number][];
  looks: Look[];
};

/** A line of the log. `who` and `by` are places in `bodies`, and `why` has places in `rows`. */
type Moment = {
  at: number;
  sort: "hit" | "miss" | "heal" | "death" | "phase" | "fault" | "step" | "note";
  who?: number;
  by?: number;
  amount?: number;
  text: string;
  why?: number[];
};

type Row = {
  sort: "heading" | "stage" | "fired" | "idle" | "fault" | "detail";
  module: string;
  step: string;
  value: string;
  place: string;
};

type Message = {
  at: number;
  to: number | null;
  channel: "chat" | "title" | "subtitle" | "action_bar";
  text: Span[];
  frames: number;
  hover?: string;
};

type Bar = {
  at: number;
  id: string;
  to: number | null;
  text: Span[] | null;
  progress: number;
  color: string;
  notches: number;
};

type Float = {
  at: number;
  text: Span[];
  position: [number, number];
  velocity: [number, number, number];
  drag: number;
  gravity: number;
  frames: number;
  hidden_from: number | null;
};

/** `corners` are in whole blocks, and `until` is a tick. */
type Tile = {
  at: number;
  until: number | null;
  corners: [number, number, number, number];
  color: number | null;
  is_wall: boolean;
};

type Film = {
  last: number;
  clock: [frame: number, tick: number][];
  start: number;
  follow: number | null;
  bodies: Figure[];
  shots: { at: number; until: number; color: number; radius: number; track: Track }[];
  looks: { color: number; dots: number; spread: number; size: number }[];
  bursts: { at: number; look: number; points: number[] }[];
  moments: Moment[];
  messages: Message[];
  bars: Bar[];
  floats: Float[];
  tiles: Tile[];
  blasts: { at: number; position: [number, number]; radius: number }[];
  rows: Row[];
};

/** A place in blocks, with a yaw in degrees. */
type Pose = { x: number; y: number; z: number; yaw: number };

/** A body as it is in one frame. */
type Sighting = Pose & { index: number; body: Figure; look: Look; health: number; most: number };
