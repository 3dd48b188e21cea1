package stats

import (
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/lookup"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// This file says why a rate is zero. It measures again on the same ground, with explain's
// recorder watching the features that should have placed something.

// maxExplained bounds the chunks of that second run, which keeps to one core.
const maxExplained = 256

// A Zero is one reason why a feature left nothing, or why some blocks were not found.
type Zero struct {
	Feature  string   `json:"feature,omitzero"` // absent if no feature is to blame
	Block    string   `json:"block,omitzero"`   // the block or #tag, if that is what was asked for
	Reason   string   `json:"reason"`
	Warnings []string `json:"warnings,omitzero"` // as explain gives them

	def    codec.Definition // nil if there is no feature to watch
	blocks *block.Set       // of Block
	funnel *explain.Feature // nil unless it shows the Reason
}

// explainZeros fills in a report's WhyZero. The watcher is nil, unless it has watched the run that made the report.
func (p *Plan) explainZeros(ctx context.Context, report *Report, watcher *funnelWatcher) error {
	zeros := p.zerosIn(report)
	var defs []codec.Definition
	for _, zero := range zeros {
		if zero.def != nil {
			defs = append(defs, zero.def)
		}
	}
	if watcher == nil && len(defs) > 0 {
		watcher = newFunnelWatcher(p.scenario.World, defs)
		if err := p.watchAgain(ctx, report, watcher); err != nil {
			return err
		}
	}
	for i := range zeros {
		if zero := &zeros[i]; zero.def != nil {
			p.giveReason(zero, report, watcher.funnelOf(zero.def))
		}
	}
	report.WhyZero = zeros
	return nil
}

// zerosIn lists what there is to explain. Those with a feature to watch have no Reason yet.
func (p *Plan) zerosIn(report *Report) (zeros []Zero) {
	isEmpty := report.All.PerChunk == 0
	switch {
	case len(p.scenario.Features) > 0:
		for _, f := range p.scenario.Features {
			if isEmpty || !report.wrote(f.What) {
				zeros = append(zeros, Zero{Feature: f.What.Meta().Title(), def: f.What})
			}
		}
	case len(p.request.Blocks) > 0:
		for _, name := range p.request.Blocks {
			zeros = append(zeros, p.zerosOfBlock(report, name)...)
		}
	case isEmpty && len(report.Features) == 0:
		zeros = append(zeros, Zero{Reason: "no biome in these chunks lists a feature that can run"})
	case isEmpty:
		for _, f := range report.Features {
			zeros = append(zeros, Zero{Feature: f.ID, def: f.def})
		}
	}
	return zeros
}

// zerosOfBlock lists the features that might have placed a block or a #tag, if none of it was found.
func (p *Plan) zerosOfBlock(report *Report, name string) (zeros []Zero) {
	registry := p.scenario.World.Registry()
	ids, _ := blockIDs(registry, name) // Plan has checked the name
	if slices.ContainsFunc(ids, func(id string) bool { return report.Blocks[id].PerChunk > 0 }) {
		return nil
	}
	blocks := lookup.BlockSet(ids)
	for _, id := range scenario.FeaturesNaming(registry, blocks) {
		zero := Zero{Feature: id, Block: name, blocks: blocks}
		if placed, err := registry.Placed(id); err != nil {
			zero.Reason = "it cannot be loaded, and 'hzsh check' says why"
		} else {
			zero.def = placed
		}
		zeros = append(zeros, zero)
	}
	if len(zeros) > 0 {
		return zeros
	}
	zero := Zero{Block: name, Reason: "no feature's file names it, and no feature placed it in these chunks"}
	switch {
	case report.removedAny(blocks):
		zero.Reason = doesNotLast
	case p.sample != nil:
		zero.Reason += "; the terrain here has none either, and hzsh does not generate structures"
	default:
		zero.Reason += "; the ground's own blocks are counted only on generated terrain"
	}
	return []Zero{zero}
}

// watchAgain repeats the measure that made a report, or a part of it.
func (p *Plan) watchAgain(ctx context.Context, report *Report, watcher *funnelWatcher) error {
	again := *p
	if p.sample != nil {
		again.sample = new(*p.sample)
		if report.Chunks > maxExplained {
			again.sample.Chunks = maxExplained
			again.sample.Precision = 0
		}
	}
	area := firstReady(ctx, p.scenario.World, report.area, maxExplained)
	_, _ = again.measure(ctx, area, survey.Pace{}, watcher) // the funnel tells of any failure
	return context.Cause(ctx)
}

const doesNotLast = "the blocks are placed, but the game removes them when the chunk first ticks"

// giveReason is given the funnel of the zero's feature, or nil if that never ran.
func (p *Plan) giveReason(zero *Zero, report *Report, funnel *explain.Feature) {
	// What a feature wrote is known only of all the blocks that were counted together.
	wrote := report.wrote(zero.def) && report.All.PerChunk == 0
	switch {
	case wrote && report.removedAny(zero.blocks):
		zero.Reason = doesNotLast
	case wrote:
		zero.Reason = "the blocks are placed, but are replaced later, or lie outside the chunks that were counted"
	case funnel == nil:
		zero.Reason = p.whyNotRun(zero.def)
	case funnel.Blocks == 0:
		zero.Reason = funnel.Obstacle()
		zero.funnel = funnel
	case report.ofBlocks:
		zero.Reason = fmt.Sprintf("it placed %s, but only of other kinds", console.Plural(funnel.Blocks, "block"))
	default:
		zero.Reason = "it places blocks in other chunks, and is too rare for this sample"
	}
	if funnel != nil && len(funnel.Warnings) > 0 {
		zero.Warnings = funnel.Warnings
	}
}

func (p *Plan) whyNotRun(def codec.Definition) string {
	dimension := p.scenario.World.Blocks().Dimension().Name
	home, listed := p.scenario.World.Registry().Home(def.Meta().Origin(), dimension)
	switch {
	case !listed:
		return "no biome lists it"
	case home.Dimension != dimension && home.Dimension != "":
		return "it generates in " + console.ShortID(home.Dimension) + ", and not in this dimension"
	}
	return "these chunks have none of the biomes that list it: " + console.Listed(shortIDs(home.Biomes), 4)
}

// wrote reports whether a feature wrote any of the blocks that were being counted, whether or not they stayed.
func (r *Report) wrote(def codec.Definition) bool {
	return slices.ContainsFunc(r.Features, func(f Feature) bool { return f.def == def && f.written > 0 })
}

// removedAny reports whether settling removed any of some blocks, or with nil any at all.
func (r *Report) removedAny(blocks *block.Set) bool {
	if blocks == nil {
		return len(r.Removed) > 0
	}
	for b := range blocks.All() {
		if r.Removed[b.Name()] > 0 {
			return true
		}
	}
	return false
}
