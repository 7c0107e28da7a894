//! Runs the cells that have to be computed, which are all but the free gliders.
//!
//! There are two layers of blocks, the *shifted* one half a block to the south-east of the
//! *aligned* one. Each block is the future of the four that overlap it in the other layer, so a
//! round goes from aligned to shifted and back. A block is computed only if one of those four has
//! changed since the round before.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::{Block, BlockId, Blocks, MARGIN, MiddleContents, Quad};
use super::exchange::{self, BlockKey, Sheet, block_corner, block_holding};
use super::glider::{Flights, Glider, Sprite};
use crate::engine::kernel::Kernel;
use crate::pattern::Quarters;

/// Fewer blank sites than this are not worth a compaction.
const SPARE_SITES: usize = 1 << 16;

const ALIGNED: usize = 0;
const SHIFTED: usize = 1;

/// The number of the aligned and the shifted block that share one key. It indexes `places` and the
/// lists of each layer.
type Site = u32;
/// The site that stands for all that are missing. It is always blank.
const NOWHERE: Site = 0;

#[derive(Clone, Default)]
struct SiteInfo {
    key: BlockKey,
    /// Whether the site's shifted block is a core. `is_stirred` says whether that core is listed in
    /// `stirred`.
    is_core: bool,
    is_stirred: bool,
}

#[derive(Default)]
struct BlockLayer {
    blocks: Vec<BlockId>,
    /// For each site, the four sites whose blocks in the other layer overlap its block in this one.
    overlaps: Vec<Quarters<Site>>,
    is_awake: Vec<bool>,
    /// The blocks to compute.
    awake: Vec<Site>,
}

impl BlockLayer {
    fn wake(&mut self, site: Site) {
        if !std::mem::replace(&mut self.is_awake[site as usize], true) {
            self.awake.push(site);
        }
    }

    #[inline(always)]
    fn quad(&self, [nw, ne, sw, se]: Quarters<Site>) -> Quad {
        let block = |site: Site| self.blocks[site as usize];
        Quad::of([block(nw), block(ne), block(sw), block(se)])
    }
}

/// Returns the keys of the blocks in the other layer that overlap a block of this one.
fn overlapping((x, y): BlockKey, layer: usize) -> Quarters<BlockKey> {
    let (x, y) = if layer == ALIGNED {
        (x - 1, y - 1)
    } else {
        (x, y)
    };
    [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
}

/// Returns the middle of a shifted block.
fn middle((x, y): BlockKey) -> (i64, i64) {
    block_corner((x + 1, y + 1))
}

/// The cores that have come and gone, by their middles, and the gliders that lie outside cores.
#[derive(Default)]
pub(super) struct SurveyResults {
    pub(super) new_cores: Vec<(i64, i64)>,
    pub(super) former_cores: Vec<(i64, i64)>,
    pub(super) gliders: Vec<Glider>,
}

pub(super) struct Grid {
    blocks: Blocks,
    layers: [BlockLayer; 2],
    places: Vec<SiteInfo>,
    sites: FxHashMap<BlockKey, Site>,
    /// How many sites there were after the last compaction.
    sites_needed: usize,
    /// The sites to survey after the round even if nothing changes, as happens in a stream of
    /// period 16.
    watched: Vec<Site>,
    /// The cores that have been awake since the last sweep.
    stirred: Vec<Site>,
    core_count: usize,
    /// These three lists are working memory for one layer.
    quads: Vec<Quad>,
    futures: Vec<BlockId>,
    chosen: Vec<Site>,
}

impl Grid {
    pub(super) fn new(kernel: Arc<Kernel>, sheet: &Sheet) -> Self {
        let mut grid = Self {
            blocks: Blocks::new(kernel),
            layers: Default::default(),
            places: Vec::new(),
            sites: FxHashMap::default(),
            sites_needed: 0,
            watched: Vec::new(),
            stirred: Vec::new(),
            core_count: 0,
            quads: Vec::new(),
            futures: Vec::new(),
            chosen: Vec::new(),
        };
        grid.load(sheet, 0);
        grid
    }

    /// Starts afresh with those cells, and no cores. The tables may grow into `room` bytes.
    fn load(&mut self, sheet: &Sheet, room: usize) {
        self.blocks.clear(sheet.len(), room);
        (self.layers, self.places, self.sites) = Default::default();
        (self.watched, self.stirred, self.core_count) = Default::default();
        self.push_site(BlockKey::default());
        for (&key, cells) in sheet {
            self.toggle(key, cells);
        }
        self.sites_needed = self.places.len();
    }

    fn push_site(&mut self, key: BlockKey) -> Site {
        self.places.push(SiteInfo {
            key,
            ..SiteInfo::default()
        });
        for layer in &mut self.layers {
            layer.blocks.push(BlockId::BLANK);
            layer.overlaps.push([NOWHERE; 4]);
            layer.is_awake.push(false);
        }
        self.places.len() as Site - 1
    }

    fn site(&mut self, key: BlockKey) -> Site {
        if let Some(&site) = self.sites.get(&key) {
            return site;
        }
        let site = self.push_site(key);
        self.sites.insert(key, site);
        for layer in [ALIGNED, SHIFTED] {
            for (at, key) in overlapping(key, layer).iter().enumerate() {
                if let Some(&other) = self.sites.get(key) {
                    self.layers[layer].overlaps[site as usize][at] = other;
                    self.layers[1 - layer].overlaps[other as usize][3 - at] = site;
                }
            }
        }
        site
    }

    /// Wakes the blocks that follow from those that have changed.
    #[inline(always)]
    fn wake_overlaps(&mut self, changed: &[Site], layer: usize) {
        for &site in changed {
            if self.layers[layer].overlaps[site as usize].contains(&NOWHERE) {
                for key in overlapping(self.places[site as usize].key, layer) {
                    self.site(key);
                }
            }
        }
        let (this, other) = self.layer_and_other(layer);
        let mut count = other.awake.len();
        other.awake.resize(count + 4 * changed.len(), NOWHERE);
        let (awake, is_awake) = (&mut other.awake[..], &mut other.is_awake[..]);
        for &site in changed {
            for overlap in this.overlaps[site as usize] {
                awake[count] = overlap;
                count += usize::from(!std::mem::replace(&mut is_awake[overlap as usize], true));
            }
        }
        other.awake.truncate(count);
    }

    #[inline(always)]
    fn layer_and_other(&mut self, layer: usize) -> (&mut BlockLayer, &mut BlockLayer) {
        let [aligned, shifted] = &mut self.layers;
        if layer == ALIGNED {
            (aligned, shifted)
        } else {
            (shifted, aligned)
        }
    }

    /// Returns the four blocks from which a shifted one is computed.
    #[inline(always)]
    fn quad(&self, site: Site) -> Quad {
        self.layers[ALIGNED].quad(self.layers[SHIFTED].overlaps[site as usize])
    }

    /// Runs twice [`MARGIN`] generations.
    pub(super) fn run_round(&mut self) {
        self.run_layer(SHIFTED);
        self.run_layer(ALIGNED);
        for site in self.watched.drain(..) {
            self.layers[SHIFTED].wake(site);
        }
    }

    /// Computes the awake blocks of one layer. Which blocks change is hard to predict, so here and
    /// in waking they are listed without a branch.
    fn run_layer(&mut self, layer: usize) {
        let (this, other) = (&self.layers[layer], &self.layers[1 - layer]);
        self.quads.clear();
        self.quads.extend(this.awake.iter().map(|&site| {
            let quad = other.quad(this.overlaps[site as usize]);
            self.blocks.prefetch(quad);
            quad
        }));
        self.blocks.run(&self.quads, MARGIN, &mut self.futures);

        let this = &mut self.layers[layer];
        let mut sites = std::mem::take(&mut this.awake);
        let (blocks, is_awake) = (&mut this.blocks[..], &mut this.is_awake[..]);
        let mut changed = 0;
        for (at, &future) in self.futures.iter().enumerate() {
            let site = sites[at];
            is_awake[site as usize] = false;
            sites[changed] = site;
            changed += usize::from(std::mem::replace(&mut blocks[site as usize], future) != future);
        }
        self.wake_overlaps(&sites[..changed], layer);
        sites.clear();
        self.layers[layer].awake = sites;
    }

    /// Returns the number of blocks that the next round starts with. If it is 0, every round is
    /// like the last.
    pub(super) fn awake_count(&self) -> usize {
        self.layers[SHIFTED].awake.len()
    }

    pub(super) fn core_count(&self) -> usize {
        self.core_count
    }

    /// Inverts those cells of an aligned block.
    fn toggle(&mut self, key: BlockKey, cells: &Block) {
        let site = self.site(key);
        let aligned = &mut self.layers[ALIGNED];
        let block = &mut aligned.blocks[site as usize];
        *block = self.blocks.id(self.blocks.cells(*block).toggled(cells));
        // The block is no longer the future of its quad, so it has to be computed again.
        aligned.wake(site);
        self.wake_overlaps(&[site], ALIGNED);
        self.watched
            .extend(self.layers[ALIGNED].overlaps[site as usize]);
    }

    /// Puts a glider down, or takes it away.
    pub(super) fn toggle_sprite(&mut self, corner: (i64, i64), sprite: Sprite) {
        exchange::for_each_piece(corner, sprite, |key, cells| self.toggle(key, cells));
    }

    /// Lists the gliders in the awake blocks outside the cores. A block that holds anything else
    /// becomes a core.
    pub(super) fn survey(&mut self, flights: &Flights, now: i64, survey: &mut SurveyResults) {
        let awake = &self.layers[SHIFTED].awake;
        let mut outside = std::mem::take(&mut self.chosen);
        outside.resize(awake.len(), NOWHERE);
        let mut count = 0;
        for &site in awake {
            self.blocks.prefetch(self.quad(site));
            let place = &mut self.places[site as usize];
            outside[count] = site;
            count += usize::from(!place.is_core);
            if place.is_core != place.is_stirred {
                place.is_stirred = true;
                self.stirred.push(site);
            }
        }
        for &site in &outside[..count] {
            let MiddleContents::Gliders(gliders) = self.blocks.contents(self.quad(site), flights)
            else {
                self.promote(site, survey);
                continue;
            };
            for sighting in gliders.into_iter().map_while(|sighting| sighting) {
                let corner = block_corner(self.places[site as usize].key);
                survey.gliders.push(flights.glider(sighting, corner, now));
                self.watched.push(site);
            }
        }
        self.chosen = outside;
    }

    /// Makes a core of the shifted block that holds the cell.
    pub(super) fn make_core(&mut self, (x, y): (i64, i64), survey: &mut SurveyResults) {
        let site = self.site(block_holding((x - MARGIN as i64, y - MARGIN as i64)));
        self.promote(site, survey);
    }

    fn promote(&mut self, site: Site, survey: &mut SurveyResults) {
        let place = &mut self.places[site as usize];
        if !place.is_core {
            (place.is_core, place.is_stirred) = (true, true);
            self.stirred.push(site);
            self.core_count += 1;
            survey.new_cores.push(middle(place.key));
        }
    }

    /// Gives up the cores that hold only gliders, or nothing. A survey must follow.
    pub(super) fn sweep(&mut self, flights: &Flights, survey: &mut SurveyResults) {
        while let Some(site) = self.stirred.pop() {
            let contents = self.blocks.contents(self.quad(site), flights);
            let place = &mut self.places[site as usize];
            place.is_stirred = false;
            if let MiddleContents::Gliders(_) = contents {
                place.is_core = false;
                self.core_count -= 1;
                survey.former_cores.push(middle(place.key));
                self.layers[SHIFTED].wake(site);
            }
        }
    }

    pub(super) fn needs_compacting(&self) -> bool {
        self.blocks.is_full() || self.places.len() > 4 * self.sites_needed + SPARE_SITES
    }

    /// Keeps the cells and the cores, but drops the blank sites and all that was remembered.
    pub(super) fn compact(&mut self, room: usize) {
        let cores = self.places.iter().filter(|place| place.is_core);
        let cores: Vec<_> = cores.map(|place| place.key).collect();
        let sheet = self.sheet(0);
        self.load(&sheet, room);
        for key in cores {
            let site = self.site(key);
            self.promote(site, &mut SurveyResults::default());
        }
        self.sites_needed = self.places.len();
    }

    /// Lists the keys of the aligned blocks that are not blank.
    pub(super) fn keys(&self) -> impl Iterator<Item = BlockKey> {
        let sites = self.places.iter().zip(&self.layers[ALIGNED].blocks);
        sites.filter_map(|(place, &id)| (id != BlockId::BLANK).then_some(place.key))
    }

    /// Returns the cells as they will be after that many generations, which must be less than a
    /// round.
    pub(super) fn sheet(&mut self, generations: usize) -> Sheet {
        let keys = self.places.iter().map(|place| place.key);
        let mut ids = not_blank(keys, &self.layers[ALIGNED].blocks);
        if generations > 0 {
            let first = generations.min(MARGIN);
            ids = self.run_aside(&ids, ALIGNED, first);
            ids = self.run_aside(&ids, SHIFTED, generations - first);
        }
        let cells = |(key, id)| (key, *self.blocks.cells(id));
        ids.into_iter().map(cells).collect()
    }

    /// Runs a copy of one layer for that many generations, and returns the other layer. The grid
    /// does not change.
    fn run_aside(&mut self, ids: &LayerCopy, layer: usize, generations: usize) -> LayerCopy {
        let keys: FxHashSet<_> = ids
            .keys()
            .flat_map(|&key| overlapping(key, layer))
            .collect();
        let id = |key| ids.get(&key).copied().unwrap_or(BlockId::BLANK);
        let quad = |&key| Quad::of(overlapping(key, 1 - layer).map(id));
        let quads: Vec<_> = keys.iter().map(quad).collect();
        self.blocks.run(&quads, generations, &mut self.futures);
        not_blank(keys.into_iter(), &self.futures)
    }

    pub(super) fn bytes(&self) -> usize {
        /// The bytes of a site, with its entry in the table and its share of the lists.
        const SITE_BYTES: usize = 150;
        self.blocks.bytes() + self.places.len() * SITE_BYTES
    }
}

type LayerCopy = FxHashMap<BlockKey, BlockId>;

fn not_blank(keys: impl Iterator<Item = BlockKey>, ids: &[BlockId]) -> LayerCopy {
    let all = keys.zip(ids.iter().copied());
    all.filter(|&(_, id)| id != BlockId::BLANK).collect()
}
