//! The grid of cells, its input, and everything that is painted over the cells. Start with
//! `canvas`, which takes the input and paints most of the other parts in order. `viewport` converts
//! between cells and screen positions, and `textures` draws the cells themselves.

pub mod canvas;
pub mod captions;
pub mod copies;
pub mod decorations;
pub mod explain;
pub mod ghosts;
pub mod grid_lines;
pub mod honeycomb;
pub mod labels;
pub mod line_counts;
pub mod lookahead;
pub mod lost_cells;
pub mod proposal;
pub mod rulers;
pub mod script_input;
pub mod ship_tip;
pub mod signs;
pub mod textures;
pub mod variant;
pub mod viewport;
