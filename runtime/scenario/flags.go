package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// Command starts the line of a command that runs some features as r says.
func (r Request) Command(name string, features ...codec.Definition) *request.Command {
	c := request.NewCommand("hzsh", name)
	if r.World != nil {
		c.Impossible()
		return c
	}
	for _, what := range features {
		if !r.isInPacks(what) {
			c.Impossible()
		}
		c.Arg(resource.Short(what.Meta().ID()))
	}
	var options workspace.Options
	if !r.PacksImplied {
		options = r.Workspace.Options()
	}
	options.Budget = cmp.Or(r.Budget, options.Budget)
	c.Data(options, r.Spec.Path)
	r.Spec.AddTo(c)
	c.Chunk(r.Chunk)
	c.Switch("feature", r.needsFeatureFlag(c, features))
	c.At(r.At)
	c.Switch("alone", r.Alone)
	c.Switch("as-saved", r.AsSaved)
	return c
}

// isInPacks reports whether a command would find this very definition under its id.
// It would not if a script made it, or if it came from packs that are no longer in use.
func (r Request) isInPacks(what codec.Definition) bool {
	meta := what.Meta()
	if meta.ID() == "" {
		return false
	}
	found, err := workspace.Resolver(r.Workspace.Registry).Definition(meta.Type().Family, meta.ID())
	return err == nil && found == what
}

// needsFeatureFlag reports whether a bare feature's id would be taken for a placed feature's.
func (r Request) needsFeatureFlag(c *request.Command, features []codec.Definition) bool {
	var anyPlaced, anyHidden bool
	for _, what := range features {
		if _, isPlaced := what.(*placement.Placed); isPlaced {
			anyPlaced = true
		} else if workspace.Resolver(r.Workspace.Registry).Exists(datapack.PlacedFeatures, what.Meta().ID()) == nil {
			anyHidden = true
		}
	}
	if anyHidden && anyPlaced {
		c.Impossible() // the flag is for all ids or none
	}
	return anyHidden
}

// Pinned returns a request for the scenario's world with a seed, in a chunk. It
// leaves nothing about the world open, since a choice depends on the seed and the chunk.
func (s *Scenario) Pinned(seed int64, chunk geom.ChunkPos) Request {
	r := s.request
	r.Spec = s.Spec.WithSeed(seed)
	if r.Spec.LeavesBiomeOpen() && r.Spec.Path == "" {
		r.Spec.Biome = world.AnyBiome.String()
	}
	r.Chunk = &chunk
	r.At = nil
	r.AsSaved = false // one chunk of a save is always run as it was saved
	return r
}

// Assumed says in one line what was chosen, as the flags that would give the
// same, and how the feature is seeded. It is "" if there is nothing to say.
func (s *Scenario) Assumed() string { return s.describe(true) }

// AssumedWorld is Assumed for work on many chunks: it names no chunk or origin.
func (s *Scenario) AssumedWorld() string { return s.describe(false) }

func (s *Scenario) describe(withPlace bool) string {
	var remarks []string
	if s.request.World != nil {
		return ""
	}
	if flags := s.chosenFlags(withPlace); flags != "" {
		remarks = append(remarks, "assumed "+flags)
	}
	if s.fresh {
		remarks = append(remarks, "the save's terrain is generated afresh")
	}
	if s.Ground != nil && s.request.At != nil && len(s.Features) > 0 && s.Features[0].At == nil {
		remarks = append(remarks, fmt.Sprintf("that place is in chunk %v, from whose corner the game starts the feature", s.Chunk))
	}
	if s.ashore {
		remarks = append(remarks, "that chunk is the dry land nearest to the origin")
	}
	if s.whySynthetic != asAsked && !s.request.namesWorld() {
		remarks = append(remarks, "the ground is synthetic, since "+string(s.whySynthetic))
	}
	if remark := s.aboutFeatures(); remark != "" {
		remarks = append(remarks, remark)
	}
	return strings.Join(remarks, "; ")
}

func (s *Scenario) chosenFlags(withPlace bool) string {
	c, given := request.NewCommand(), s.request
	var chosen worldspec.Spec
	if given.Spec.Preset == "" {
		chosen.Preset = s.Spec.Preset
	}
	if !given.Spec.HasTerrain() {
		chosen.Generated = s.Spec.Generated
	}
	if given.Spec.Dimension == "" {
		chosen.Dimension = s.Spec.Dimension
	}
	if given.Spec.Biome == "" {
		chosen.Biome = s.Spec.Biome
	}
	chosen.AddTo(c)
	if withPlace && given.At == nil {
		if len(s.Features) > 0 && s.Features[0].At != nil {
			c.At(s.Features[0].At)
		} else if given.Chunk == nil {
			c.Chunk(&s.Chunk)
		}
	}
	if !withPlace && s.Ground != nil && s.Chunk != given.centre() {
		c.Chunk(&s.Chunk)
	}
	if !given.Spec.HasSeed {
		c.Text("seed", fmt.Sprint(s.World.Blocks().Seed()))
	}
	return c.String()
}

func (s *Scenario) aboutFeatures() string {
	if elsewhere := s.listedElsewhere(); len(elsewhere) > 0 {
		return "no biome of this dimension lists " + strings.Join(elsewhere, ", ")
	}
	if len(s.Features) != 1 {
		if idle := s.placedNothing(); len(idle) > 0 {
			return "trials in this world placed no " + strings.Join(idle, ", ")
		}
		return ""
	}
	f := s.Features[0]
	slot := s.World.SlotOf(f.What)
	if f.Listed {
		return fmt.Sprintf("step %d, index %d", slot.Step, slot.Index)
	}
	// One that needs an origin is meant to be nested in another, and no biome should list it.
	if _, isPlaced := f.What.(*placement.Placed); isPlaced && (f.At == nil || s.Ground != nil) {
		return fmt.Sprintf("no biome lists it, so it runs as if all did, at step %d, index %d", slot.Step, slot.Index)
	}
	return ""
}

// listedElsewhere names the features that only other biomes list than those of the generated terrain.
func (s *Scenario) listedElsewhere() (names []string) {
	if s.Ground == nil {
		return nil
	}
	dimension := s.World.Blocks().Dimension().Name
	for _, f := range s.Features {
		if home, listed := homeOf(s.World.Registry(), f.What, dimension); listed && home.Dimension != dimension {
			names = append(names, resource.Short(f.What.Meta().Origin()))
		}
	}
	return names
}
