package check

import (
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
)

// A liveness says whether a feature or a placed feature can run. The graph of uses
// tells only who names it, and that may be a branch with a chance of 0.
type liveness uint8

const (
	dead    liveness = iota // every way to it goes through a branch that cannot run
	dormant                 // it would run if the game came to what holds it
	live
)

// livenesses works out that of every definition which is not dead.
func (c *featureCheck) livenesses() map[codec.Definition]liveness {
	found := map[codec.Definition]liveness{}
	var spread func(def codec.Definition, level liveness)
	spread = func(def codec.Definition, level liveness) {
		if found[def] >= level {
			return
		}
		found[def] = level
		switch def := def.(type) {
		case *placement.Placed:
			if _, open := lint.RunningModifiers(def.Placement); open {
				spread(def.Feature, level)
			}
		case placement.Feature:
			for _, child := range lint.RunningNested(def) {
				spread(child, level)
			}
		}
	}
	for _, file := range c.liveFiles() {
		for _, def := range c.definitionsIn(file) {
			spread(def, c.ownLiveness(file))
		}
	}
	return found
}

// ownLiveness is that which a file has whatever the features that name it do.
func (c *checker) ownLiveness(file *datapack.File) liveness {
	// What a feature that does not decode would run is not known.
	isFollowed := func(user uses.Resource) bool {
		isFeature := user.Registry == datapack.Features || user.Registry == datapack.PlacedFeatures
		return isFeature && len(c.definitionsIn(c.registry.File(user.Registry, user.ID))) > 0
	}
	starts := func(user uses.Resource) bool {
		return !isFollowed(user) && user.Registry != datapack.TagsOf(file.Registry)
	}
	startsNow := func(user uses.Resource) bool { return starts(user) && c.graph.Reached(user) }
	r := resourceOf(file)
	switch {
	case c.namedBy(r, startsNow):
		return live
	case !c.namedBy(r, isFollowed):
		return c.reachOf(file)
	case !c.namedBy(r, starts):
		return dead
	case file.Pack.Mod: // whose code may start it
		return live
	}
	return dormant
}

// reachOf is the liveness of a file that no branch leads to.
func (c *checker) reachOf(file *datapack.File) liveness {
	if c.graph.Reached(resourceOf(file)) || file.Pack.Mod {
		return live
	}
	return dormant
}

// definitionsIn returns the outermost features and placed features that are written in a file, and decode.
func (c *checker) definitionsIn(file *datapack.File) []codec.Definition {
	if file == nil {
		return nil
	}
	var defs []codec.Definition
	switch file.Registry {
	case datapack.Features, datapack.PlacedFeatures:
		if c.faulty[file] {
			return nil
		}
		if def, err := c.registry.Definition(familyOf(file), file.ID); err == nil {
			defs = append(defs, def)
		}
	case datapack.Biomes:
		listing, _ := c.registry.Listing(file.ID)
		for _, entry := range slices.Concat(listing.Steps...) {
			if placed, err := entry.Load(); err == nil && placed.ID() == "" {
				defs = append(defs, placed)
			}
		}
	}
	return defs
}

// crashSeverity is that of what crashes the game only if it runs.
func (l liveness) crashSeverity() Severity { return [...]Severity{Note, Warning, Error}[l] }

// caveat is what a message must add about a fault with this liveness.
func (l liveness) caveat() string {
	if l == dead {
		return "; that does no harm while the branch cannot run"
	}
	return ""
}

// unlessDead makes notes of the findings about a feature that cannot run.
func (c *featureCheck) unlessDead(f placement.Feature, findings []Finding) []Finding {
	if len(findings) == 0 || c.liveness()[f] != dead {
		return findings
	}
	for i := range findings {
		findings[i].Severity = Note
	}
	return findings
}
