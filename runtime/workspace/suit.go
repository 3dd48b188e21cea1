package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/synthetic"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// A Request is what a user has said about placing something. Suit chooses the rest.
type Request struct {
	ID      string           // of a placed feature, or else of a feature
	Feature bool             // ID is a feature's, even if a placed feature has it too
	What    codec.Definition // in place of ID, for what has none
	World   WorldSpec
	Chunk   *geom.ChunkPos
	At      *geom.Pos
}

// A Setting is a Request with nothing left open.
type Setting struct {
	What  codec.Definition // nil for a decoration
	Spec  WorldSpec
	World *World // made from Spec, and untouched
	Chunk geom.ChunkPos
	At    *geom.Pos // nil if the feature starts from the chunk's corner, as in decoration

	// Slot is where a placed feature stands in its dimension's order. It is nil
	// if no biome lists What.
	Slot *decorate.Slot

	// Barren is set if What changed no block in any trial.
	Barren bool

	request Request
	others  []*Setting // of the other features that SuitAll was given
}

// PlaceOptions returns the options that place What in the setting.
func (s *Setting) PlaceOptions() PlaceOptions { return PlaceOptions{At: s.At, Chunk: new(s.Chunk)} }

// WorldOfSeed returns the setting's world as it would be with another seed.
func (s *Setting) WorldOfSeed(seed int64) (*World, error) {
	// Layers and files are the same under any seed. A layout's ragged borders shape any preset's surface.
	preset, err := synthetic.Lookup(s.Spec.Preset)
	if err != nil || !preset.Seeded() && s.Spec.Layout.IsZero() || seed == s.World.blocks.Seed() {
		return s.World.ForkWithSeed(seed), nil
	}
	spec := s.Spec
	spec.Seed, spec.HasSeed = seed, true
	return s.World.workspace.NewWorld(spec)
}

// Requested returns the feature or placed feature that a request names.
func (ws *Workspace) Requested(request Request) (codec.Definition, error) {
	if request.What != nil {
		return request.What, nil
	}
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	if !request.Feature {
		return Placeable(registry, request.ID)
	}
	return registry.Feature(request.ID)
}

// Suit finds a dimension, a biome, terrain, a chunk and an origin in which a
// feature shows itself, and keeps whichever of them the request gives. It goes by
// the biomes that list the feature, and then by trial runs. The same request and
// packs always give the same setting.
func (ws *Workspace) Suit(ctx context.Context, request Request) (*Setting, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	what, err := ws.Requested(request)
	if err != nil {
		return nil, err
	}
	if request.At != nil && request.Chunk == nil {
		request.Chunk = new(request.At.Chunk())
	}
	search := search{workspace: ws, registry: registry, request: request, what: what}
	if err := search.plan(); err != nil {
		return nil, err
	}
	s, err := search.run(ctx)
	if err != nil {
		return nil, err
	}
	if _, isPlaced := what.(*placement.Placed); isPlaced {
		if home, listed := registry.Home(what.Meta().ID(), s.World.blocks.Dimension().Name); listed {
			s.Slot = &home.Slot
		}
	}
	return s, nil
}

// usualBiomes are where to start when nothing says otherwise, by dimension.
var usualBiomes = map[string]string{
	datapack.Overworld: "minecraft:plains", datapack.Nether: "minecraft:nether_wastes", datapack.End: "minecraft:end_highlands",
}

// presetBiomes are the biomes that some presets are made for.
var presetBiomes = map[string]string{
	"ocean": "minecraft:ocean", "shore": "minecraft:river", "swamp": "minecraft:swamp",
	"caves": "minecraft:lush_caves", "mountains": "minecraft:windswept_hills",
}

// SuitDecoration finds a dimension, a biome and terrain to decorate, and keeps
// whichever of them the spec gives. In a save, the chunk is one that was saved.
func (ws *Workspace) SuitDecoration(spec WorldSpec, chunk *geom.ChunkPos) (*Setting, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	s := &Setting{Spec: spec, request: Request{World: spec, Chunk: chunk}}
	if !spec.HasOwnBiomes() {
		if s.Spec.Dimension, err = impliedDimension(registry, spec); err != nil {
			return nil, err
		}
		d, err := registry.Dimension(cmp.Or(s.Spec.Dimension, datapack.Overworld))
		if err != nil {
			return nil, err
		}
		if s.Spec.Dimension = d.Name; spec.Biome == "" && spec.Layout.IsZero() {
			s.Spec.Biome = usualBiome(d, spec.Preset)
		}
		if !spec.HasTerrain() {
			s.Spec.Preset = fitting(registry, s.Spec.Biome, d)
		}
	}
	if s.World, err = ws.NewWorld(s.Spec); err != nil {
		return nil, err
	}
	s.Chunk = candidates(s.World, chunk)(0)
	return s, nil
}

func usualBiome(d *datapack.Dimension, preset string) string {
	for _, id := range []string{presetBiomes[preset], usualBiomes[d.Name]} {
		if slices.Contains(d.Biomes, id) {
			return id
		}
	}
	return cmp.Or(d.Biomes...)
}

// impliedDimension returns the dimension that a spec names, or that its preset
// or its biome belongs in, or "".
func impliedDimension(registry *datapack.Registry, spec WorldSpec) (string, error) {
	if spec.Dimension != "" {
		d, err := spec.dimension(registry)
		return d.Name, err
	}
	if p, err := synthetic.Lookup(spec.Preset); err == nil && p.Dimension != datapack.Overworld {
		return p.Dimension, nil
	}
	if spec.Biome == "" {
		return "", nil
	}
	b, err := biomeNamed(registry, spec.Biome)
	return cmp.Or(registry.DimensionsOf(b.String())...), err
}

// likeness returns the game's own dimension whose terrain d's is most like.
func likeness(d *datapack.Dimension) string {
	switch d.DefaultBlock.Block().Name() {
	case "minecraft:netherrack":
		return datapack.Nether
	case "minecraft:end_stone":
		return datapack.End
	}
	return datapack.Overworld
}

// fitting returns the preset that suits a biome in d.
func fitting(registry *datapack.Registry, biome string, d *datapack.Dimension) string {
	b, _ := biomeNamed(registry, biome) // a bad name is reported when the world is made
	return synthetic.Fitting(b, registry.Rules().Climate(b), likeness(d))
}

// Assumed says in one line what was chosen, as the flags that would give the
// same, and how the feature is seeded. It is "" if there is nothing to say.
func (s *Setting) Assumed() string { return s.describe(true) }

// AssumedWorld is Assumed for work on many chunks: it names no chunk or origin.
func (s *Setting) AssumedWorld() string { return s.describe(false) }

func (s *Setting) describe(located bool) string {
	var flags, remarks []string
	given := s.request.World
	for _, f := range [][3]string{
		{"--world", given.Preset, s.Spec.Preset}, {"--dimension", given.Dimension, s.Spec.Dimension}, {"--biome", given.Biome, s.Spec.Biome},
	} {
		if f[1] == "" && f[2] != "" {
			flags = append(flags, f[0], resource.Short(f[2]))
		}
	}
	switch {
	case !located:
	case s.At != nil && s.request.At == nil:
		flags = append(flags, fmt.Sprintf("--at %d,%d,%d", s.At.X, s.At.Y, s.At.Z))
	case s.request.Chunk == nil:
		flags = append(flags, fmt.Sprintf("--chunk %d,%d", s.Chunk.X, s.Chunk.Z))
	}
	if !given.HasSeed {
		flags = append(flags, fmt.Sprint("--seed ", s.World.blocks.Seed()))
	}
	if len(flags) > 0 {
		remarks = append(remarks, "assumed "+strings.Join(flags, " "))
	}
	switch _, isPlaced := s.What.(*placement.Placed); {
	case len(s.others) > 0:
		if barren := s.barren(); barren != nil {
			remarks = append(remarks, "trials in this world placed no "+strings.Join(barren, ", "))
		}
	case s.Slot != nil:
		remarks = append(remarks, fmt.Sprintf("step %d, index %d", s.Slot.Step, s.Slot.Index))
	case isPlaced:
		remarks = append(remarks, "no biome lists it, so it is treated as listed at step 0, index 0")
	}
	return strings.Join(remarks, "; ")
}
