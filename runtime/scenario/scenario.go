// Package scenario chooses the world, the chunk and the origin that a request left open.
//
// "hzsh place seagrass_warm" names no world, and on the flat one nothing would
// grow. Choose keeps all that the user did say, and picks the rest so that there
// is something to see:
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
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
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

	PacksImplied bool // Command leaves out the flags that load the packs
}

// Packs returns the workspace that the world is under, or will be.
func (r Request) Packs() *workspace.Workspace {
	if r.World != nil {
		return r.World.Workspace()
	}
	return r.Workspace
}

// A Goal is what a scenario should show. The zero Goal is any decoration.
type Goal struct {
	Features []codec.Definition // features and placed features, to run in one world

	// With no Features, at most one of these guides the choice of a biome.
	Listed string     // the id of a placed feature that it should list
	Blocks *block.Set // of which it should place some

	// Scenery moves a decoration of generated terrain to dry land, as the game does a new player.
	Scenery bool
}

// A Scenario is a Request with nothing left open.
type Scenario struct {
	Spec     worldspec.Spec   // zero if the request had a World
	World    *workspace.World // that, or else one made from Spec and untouched
	Chunk    geom.ChunkPos
	Features []Feature // those of the goal, each once

	request Request
	ashore  bool // Chunk was moved to dry land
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
	switch {
	case r.World != nil:
		r.World.NoticeOtherPacks()
		s = asGiven(r, goal.Features)
	case len(goal.Features) > 0:
		s, err = forFeatures(ctx, r, goal.Features)
	case goal.Listed != "":
		s, err = forListed(ctx, r, goal.Listed)
	case goal.Blocks != nil:
		s, err = forBlocks(ctx, r, goal.Blocks)
	default:
		s, err = forDecoration(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	s.request = r
	if goal.Scenery && r.World == nil && r.chunk() == nil && r.Spec.Generated != nil {
		s.Chunk, err = nearestLand(ctx, s.World.Terrain())
		s.ashore = s.Chunk != geom.ChunkPos{}
	}
	return s, err
}

func asGiven(r Request, features []codec.Definition) *Scenario {
	s := &Scenario{World: r.World}
	if chunk := r.chunk(); chunk != nil {
		s.Chunk = *chunk
	}
	for _, what := range distinct(features) {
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

func distinct(features []codec.Definition) (once []codec.Definition) {
	for _, what := range features {
		if !slices.Contains(once, what) {
			once = append(once, what)
		}
	}
	return once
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
