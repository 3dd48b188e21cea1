// Package scenario chooses the world, the chunk and the origin that a request left open.
//
// "hzsh place seagrass_warm" names no world, and on the flat one nothing would
// grow. Choose keeps all that the user did say, and picks the rest.
//
// It turns first to the game's own terrain, where the answer is the one that a player
// would find. There it chooses the dimension, the biomes in question and, for something
// that is to be shown, the nearest chunk that shows it. A save that is to be measured is
// generated afresh, since its blocks have the features already.
//
// Without game data, and for what has no place in a real world, it takes synthetic ground:
//
//   - For a feature, it lists candidate worlds, likeliest first. They come from the
//     biomes that list the feature, and the presets that fit those biomes. It then
//     runs the feature in chunk after chunk of each, until it changes a block.
//   - For several features, it does that for each, and takes the world in which
//     the most of them place something.
//   - For a decoration, it takes the dimension's usual biome, or one that has the
//     wanted feature or blocks.
//
// The limits on this search count work and not time. So the same request and
// packs give the same scenario on any machine.
package scenario

import (
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// A Request is what a user has said about where features are to run.
type Request struct {
	// World, unless nil, is a world that a script holds. It is used as it is, and
	// nothing is chosen. Otherwise the world is made from Workspace and Spec.
	World     *workspace.World
	Workspace *workspace.Workspace
	Spec      worldspec.Spec

	Chunk  *geom.ChunkPos
	At     *geom.Pos // the origin
	Budget int64     // 0 for the workspace's

	Alone   bool // on generated terrain, run only the features that are named
	AsSaved bool // measure a save on its own blocks

	// Plots, unless nil, are for a caller that tries many features. Synthetic ground is taken
	// from them, and the search is short. The scenario's World is then not the one of its Spec.
	Plots *Plots

	PacksImplied bool // Command leaves out the flags that load the packs
}

// Packs returns the workspace that the world is under, or will be.
func (r Request) Packs() *workspace.Workspace {
	if r.World != nil {
		return r.World.Workspace()
	}
	return r.Workspace
}

// A Purpose is what a scenario is wanted for.
type Purpose uint8

// The purposes. All but the first two take generated terrain if they can.
const (
	Testing    Purpose = iota // trials that should be quick, on any ground that serves
	Estimating                // Measuring, where generated terrain has been ruled out
	Showing                   // one feature; on synthetic ground, if it shows nowhere else
	Explaining                // one feature, even where it does not show
	Decorating                // a few chunks
	Measuring                 // many chunks; never of solid stone, and not those that a save has
)

func (p Purpose) measures() bool { return p == Measuring || p == Estimating }

// A Goal is what a scenario should show. The zero Goal is any decoration.
type Goal struct {
	Purpose  Purpose
	Features []codec.Definition // features and placed features, to run in one world

	// With no Features, at most one of these guides the choice of a biome.
	Listed string     // the id of a placed feature that it should list
	Blocks *block.Set // of which it should place some

	NamesArea bool // the request gives its chunks by their corners
	// ManySeeds is for a search over seeds. A biome that comes with a place then says
	// which seeds to try, and the place need not have it in the scenario's own world.
	ManySeeds bool
}

// A Scenario is a Request with nothing left open.
type Scenario struct {
	Spec     worldspec.Spec   // zero if the request had a World
	World    *workspace.World // that, or else one made from Spec and untouched
	Chunk    geom.ChunkPos
	Features []Feature // those of the goal, each once

	// Ground is where the features belong, if they run on generated terrain as they would
	// in the game. Otherwise it is nil.
	Ground *sampling.Ground
	Amid   bool     // the biomes' other features run too, each in its turn
	Likely []string // the biomes whose features name the goal's Blocks

	request      Request
	fresh        bool            // the terrain is that of a save, generated again
	ashore       bool            // Chunk was moved to dry land
	unseen       int             // the real chunks that were tried in vain
	whySynthetic whyNotGenerated // if Ground is nil
}

// A Feature is how one feature or placed feature runs in a scenario.
type Feature struct {
	What codec.Definition
	At   *geom.Pos // nil if it starts from the chunk's corner, as in decoration

	// These are known only if the world was chosen.
	Listed        bool // it is a placed feature that some biome lists
	PlacedNothing bool // it changed no block in any trial
}

// Choose finds a scenario for a goal.
func Choose(ctx context.Context, r Request, goal Goal) (s *Scenario, err error) {
	for _, what := range goal.Features {
		if err := decorate.CheckRunnable(what); err != nil {
			return nil, err
		}
	}
	if r.Alone && len(goal.Features) == 0 {
		return nil, request.BadArg("alone", "got no feature, want one to run alone")
	}
	if r.World != nil {
		r.World.NoticeOtherPacks()
	}
	r = r.leavingSave(goal)
	s, err = onRealGround(ctx, r, goal)
	if why, notGenerated := errors.AsType[whyNotGenerated](err); notGenerated {
		return onOtherGround(ctx, r, goal, why)
	}
	if err != nil || s.unseen == 0 {
		return s, err
	}
	why := whyNotGenerated(fmt.Sprintf("it placed nothing in %s of generated terrain", console.Plural(s.unseen, "chunk")))
	other, err := onOtherGround(ctx, r, goal, why)
	if err != nil || other.Features[0].PlacedNothing {
		return s, context.Cause(ctx)
	}
	return other, nil
}

// onOtherGround finds a scenario in the world that the request names, or else on synthetic ground.
func onOtherGround(ctx context.Context, r Request, goal Goal, why whyNotGenerated) (s *Scenario, err error) {
	asked := r
	fresh := goal.Purpose.measures() && r.World == nil && !r.AsSaved && r.Spec.IsSave(r.Workspace.Host())
	if fresh {
		if r.Spec, err = regenerated(r.Spec, r.Workspace); err != nil {
			return nil, err
		}
	}
	switch {
	case r.World != nil:
		s = asGiven(r, goal.Features)
	case len(goal.Features) > 0:
		s, err = forFeatures(ctx, r, goal.Features, goal.Purpose)
	case goal.Listed != "":
		s, err = forListed(ctx, r, goal)
	case goal.Blocks != nil:
		s, err = forBlocks(ctx, r, goal)
	default:
		s, err = forDecoration(ctx, r, goal.Purpose)
	}
	if err != nil {
		return nil, err
	}
	s.request = asked
	s.fresh = fresh
	s.whySynthetic = why
	return s, nil
}

func asGiven(r Request, features []codec.Definition) *Scenario {
	s := &Scenario{World: r.World, Chunk: r.centre()}
	for _, what := range resource.Distinct(features) {
		s.Features = append(s.Features, Feature{What: what, At: r.At})
	}
	return s
}

// chunk returns the chunk that the request names or implies, or nil.
func (r Request) chunk() *geom.ChunkPos {
	if r.Chunk == nil && r.At != nil {
		return new(r.At.Chunk())
	}
	return r.Chunk
}

// centre returns that chunk, or else (0, 0).
func (r Request) centre() geom.ChunkPos {
	if chunk := r.chunk(); chunk != nil {
		return *chunk
	}
	return geom.ChunkPos{}
}

// LeadUp runs in w what comes before the scenario's first feature in a chunk, and warns if any of that fails.
func (s *Scenario) LeadUp(ctx context.Context, w *workspace.World, chunk geom.ChunkPos) {
	if !s.Amid {
		return
	}
	survey.Prepare(ctx, w.Blocks(), survey.Square(chunk, 25), 0)
	if err := s.Task(ctx).LeadUp(ctx, w, chunk); err != nil && ctx.Err() == nil {
		w.Registry().Warn(fmt.Errorf("not all that comes before the feature has run: %w", err))
	}
}

// Place runs the scenario's first feature in w, which is its World or a fork of that.
func (s *Scenario) Place(ctx context.Context, w *workspace.World, options workspace.PlaceOptions) (*workspace.Run, error) {
	options.At = s.Features[0].At
	options.Budget = s.request.Budget
	if options.Chunk == nil {
		options.Chunk = &s.Chunk
	}
	return w.Place(ctx, s.Features[0].What, options)
}

// WorldOfSeed returns the scenario's world as it would be with another seed. A
// world that a script holds keeps its terrain.
func (s *Scenario) WorldOfSeed(seed int64) (*workspace.World, error) {
	if !s.Spec.SeedShapesTerrain() || seed == s.World.Blocks().Seed() {
		return s.World.ForkWithSeed(seed), nil
	}
	return s.Spec.WithSeed(seed).Build(s.World.Workspace())
}
