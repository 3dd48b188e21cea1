// Package why is the operation behind hzsh why and world.why(): it tells the whole story
// of one block, from the density that made it rock or air to the last feature that wrote it.
//
// What can be told depends on the world:
//
//   - Of a seed, the chunks around the block are decorated in several orders, and the
//     report says in how many the result holds.
//   - Of a save, package replay fits an order to the saved blocks. If the result is still
//     not the saved block, the report gives the likely causes, and infers the feature.
//   - Of a world that a script or a file holds, no feature is run. Its ground is told as
//     above, and then what has been done to it.
package why

import (
	"context"
	"fmt"

	"hzsh/runtime/replay"
	"hzsh/runtime/request"
	"hzsh/runtime/story"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Request asks for the story of a block.
type Request struct {
	Pos geom.Pos

	// Either Workspace and Spec are set, or World is. A Spec with no terrain stands for the game's own.
	Workspace *workspace.Workspace
	Spec      worldspec.Spec
	World     *workspace.World
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	if r.World != nil {
		return ""
	}
	c := request.NewCommand("hzsh", "why", trace.PointOf(r.Pos).String())
	c.Data(r.Workspace.Options(), r.Spec.Path)
	r.Spec.AddTo(c)
	return c.String()
}

// Run tells the story.
func (r Request) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	if r.World != nil {
		return ofWorld(ctx, r.World, r.Pos, pace)
	}
	if r.Spec.IsSave(r.Workspace.Host()) {
		save, err := replay.Open(r.Workspace, r.Spec)
		if err != nil {
			return nil, err
		}
		return ofSave(ctx, save, r.Pos, pace)
	}
	spec := r.Spec
	if !spec.HasTerrain() {
		spec.Generated = new(worldspec.Generated)
	}
	w, err := spec.Build(r.Workspace)
	if err != nil {
		return nil, err
	}
	if spec.Path != "" {
		return ofWorld(ctx, w, r.Pos, pace)
	}
	return ofSeed(ctx, w, r.Pos, pace)
}

// maxReach keeps the chunks around a block within 32 bits. The game's worlds end at 30,000,000.
const maxReach = 1 << 30

// begin starts a report with the ground of a world, which is what its source gave.
func begin(ctx context.Context, w *workspace.World, p geom.Pos) (*Report, error) {
	d := w.Blocks().Dimension()
	switch {
	case d.Outside(p.Y):
		return nil, fmt.Errorf("got y %d, want %d to %d", p.Y, d.MinY, d.MaxY())
	case min(p.X, p.Z) < -maxReach || max(p.X, p.Z) > maxReach:
		return nil, fmt.Errorf("got x %d and z %d, want each within %d of 0", p.X, p.Z, maxReach)
	}
	r := &Report{Pos: trace.PointOf(p), Seed: w.Blocks().Seed(), Dimension: d.Name, Ground: Generated, History: []Event{}}
	terrain := w.Terrain()
	if terrain == nil {
		return r, r.addOtherGround(ctx, w.Blocks())
	}
	told, err := terrain.Story(ctx, p)
	if err != nil {
		return nil, err
	}
	r.Biome = told.Biome.String()
	for _, step := range story.Steps(told) {
		r.History = append(r.History, Event{Stage: step.Stage, Before: step.Before, After: step.After, Step: &step})
	}
	return r, nil
}

func (r *Report) addOtherGround(ctx context.Context, w *world.World) error {
	p := r.Pos.Pos()
	c, err := w.Source().Chunk(ctx, p.Chunk())
	if err != nil {
		return fmt.Errorf("chunk %v: %w", p.Chunk(), err)
	}
	r.Ground = Synthetic
	r.History = append(r.History, Event{Stage: stageGround, After: c.RawBlock(p).String()})
	// At the edge of what a file holds, the biome may lie in a chunk that it lacks.
	if biome, err := w.Biome(ctx, p); err == nil && biome != world.AnyBiome {
		r.Biome = biome.String()
	}
	return nil
}

// addWrites adds the calls that a world has recorded for the block, and takes its state.
func (r *Report) addWrites(ctx context.Context, w *workspace.World) error {
	p := r.Pos.Pos()
	h, err := w.Why(ctx, p)
	if err != nil {
		return err
	}
	r.State = h.State
	r.Partial = h.Partial
	for _, entry := range h.Entries {
		r.History = append(r.History, eventOf(entry))
	}
	if len(h.Entries) > 0 {
		r.Above = nil // of a save's ground, which a script has since written over
	}
	if state, err := w.Blocks().Block(ctx, p); err != nil || !isOpen(state) || r.feature() != "" {
		return err
	}
	// Whoever asks about the air under a floating tree wants to know of the tree too.
	above, err := w.Why(ctx, p.Up(1))
	if last := len(above.Entries) - 1; last >= 0 && above.Entries[last].Feature != "" {
		r.Above = &above.Entries[last]
	}
	return err
}
