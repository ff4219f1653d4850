/** The shapes of the host's answers. `../page_state.py` and `../questions.py` say what they mean. */

/**
 * @typedef {[number, number]} Cell
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {cell: Cell, label: string}} Place
 * @typedef {{text: string, rule?: string, tone?: "plain" | "good" | "risky" | "fatal"}} Message
 * @typedef {{verb: string, args: Record<string, unknown>, text: string | null}} Order
 * @typedef {{key: string, label: string, shape: string, default: unknown, low: number,
 *   high: number, empty: string, choices: [string, string][]}} Field
 * @typedef {{label: string, order: Order, message: Message | null, asks: Field[], menu: string,
 *   disabled: boolean, cells: Place[], effect: string}} Choice
 * @typedef {{who: string, prompt: string, choices: Choice[], unordered_units: string[],
 *   question: boolean, unit: string}} Decision
 */

/**
 * @typedef {Point & {id: string, name: string, side: string, own: boolean, at: Place,
 *   radius: number, fixed: boolean, has_order: boolean, tray?: string,
 *   style: {colour: string, facing: number, destroyed: boolean}}} Unit
 * @typedef {{picture: string, width: number, height: number, tile_size: number, max_zoom: number,
 *   outline: [number, number][], bearings: number[], credit: string}} MapMeasures
 * @typedef {{side: string, text: string, state: "open" | "met" | "failed"}} Goal
 *
 * @typedef {object} GameState
 * @property {number} revision
 * @property {string} title
 * @property {string} turn_title
 * @property {[string, string][]} charts Each chart's name, and its picture's key.
 * @property {{name: string, viewer: string, colour: string, can_order: boolean}} seat
 * @property {{id: string, name: string, colour: string}[]} sides
 * @property {{has_supply: boolean, explains_attacks: boolean, has_odds: boolean, has_stacks: boolean,
 *   overviews: [string, string][]}} features
 * @property {{turn: number, phase: string, goals: Goal[],
 *   result: {lines: string[]} | null}} status
 * @property {boolean} your_turn
 * @property {{who: string, name: string, players: string[], notice: string}[]} waiting
 * @property {Decision[]} decisions
 * @property {string[]} urgent_overviews
 * @property {MapMeasures} map
 * @property {Unit[]} units
 * @property {Unit[]} tray_units Their places mean nothing.
 * @property {Odds[]} targets
 * @property {{turn: number, name: string, notes: string[]}[]} turn_track
 */

/**
 * @typedef {{cells: Place[], colour: string, name: string, filled: boolean, quiet: boolean}} Area
 * @typedef {{areas: Area[], messages: Message[],
 *   links: {start: Place, end: Place, colour: string, text: string, planned: boolean}[],
 *   paths: {cells: Place[], colour: string, planned: boolean}[],
 *   strokes: {points: [number, number][], colour: string, dashed: boolean, thin: boolean}[]
 * }} Preview
 * @typedef {{target: string, label: string, message: Message, order: Order | null, chance: number,
 *   max_count: number, ordered: boolean, badge: string}} Attack
 * @typedef {{cell: Place, attackers: string[], candidates: string[], order: Order | null,
 *   refusal: Message | null, wait: Message | null, summary: string, column: string,
 *   results: {code: string, chance: number, meaning: string, hurts_defender: boolean}[]}} Odds
 * @typedef {{attacks: Attack[], ranges: Area[]}} Armament
 * @typedef {{name: string, subtitle: string, stats: {label: string, value: string}[],
 *   weapons: {name: string, text: string, left: number | null}[], notes: string[]}} PrintedCard
 * @typedef {{facing: number | null, printed: PrintedCard, facts: Message[], alerts: Message[],
 *   orders: string[], choices: Choice[], blocked: Message | null, moves_by_rule: boolean,
 *   attacks_after_move: boolean}} UnitCard
 * @typedef {Place & {risk: number, as_dialled: boolean, badge: string,
 *   hostile: boolean}} Destination
 * @typedef {{key: string, label: string, value: number, low: number, high: number,
 *   message: Message | null}} Dial
 * @typedef {{destinations: Destination[], dials: Dial[], has_waypoints: boolean,
 *   blocked: Message | null, wait: Message | null, areas: Area[]}} MoveOptions
 * @typedef {{order: Order, path: Place[], values: {facing?: number}, risk: number,
 *   messages: Message[]}} MovePlan
 * @typedef {{plan: MovePlan | null, facings: [number, number][], choices: Choice[],
 *   outlook: Preview | null, refusal: Message | null, armament: Armament | null}} MovePreview
 */

/**
 * @typedef {{text: string, lead: string, more: string[], bold: string[]}} ReportItem
 * @typedef {{title: string,
 *   sections: {heading: string, items: ReportItem[], folded: boolean}[]}} Report
 * @typedef {{title: string, lines: string[], taken_back: boolean}} HistoryRow
 * @typedef {{title: string,
 *   series: {name: string, colour: string, points: [number, number][]}[]}} Chart
 * @typedef {{heading: string, messages: Message[], choices: Choice[], cell: Place | null,
 *   colour: string}} OverviewRow
 *
 * @typedef {object} Answers The answer to each question, by the question's name.
 * @property {{place: Place | null, terrain: string}} cell
 * @property {{card: UnitCard, armament: Armament}} unit
 * @property {MoveOptions} moves
 * @property {MovePreview} preview
 * @property {Odds} odds
 * @property {Preview} explain
 * @property {{preview: Preview, choices: Choice[]}} supply
 * @property {{rows: OverviewRow[], table: string[][], charts: Chart[]}} overview
 * @property {{text: string}} write
 * @property {{orders: string[], sentences: string[], story: string}} given
 * @property {Report} report
 * @property {Report} briefing
 * @property {{report: Report, map: MapMeasures}} turn
 * @property {{rows: HistoryRow[]}} history
 * @property {{number: string, title: string, paragraphs: string[], rulings: string[]}} rule
 *
 * @typedef {Answers & {"free-move": Order}} AllAnswers With the name that no property can have.
 */

export {};
