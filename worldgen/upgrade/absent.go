package upgrade

import (
	"cmp"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// This file is for the ids that a pack's own version lacked, and did without.

// emptyNewerTags reads a tag that the game gained later as empty, where the
// pack's own version read a missing one so.
func (u *upgrader) emptyNewerTags() {
	for _, r := range mentionsIn(u.file.Registry, u.root) {
		arrival := Arrival(r.registry, r.id)
		if !r.isTag() || !u.file.lacks(arrival) || !u.file.allBefore(r.strictFrom) || u.stack.Defines(r.registry, r.id) {
			continue
		}
		u.note(MissingID, r.at, "define the tag, or list its members",
			"%s is new in %s, so in %s it is empty", r, arrival.Version(), u.file.version())
		switch {
		case r.test == nil:
			replace(r.at, list())
		case has(r.test, "predicate_type"):
			always := object().Set("predicate_type", id("always_true"))
			replace(r.test, object().Set("predicate_type", id("not")).Set("rule", always))
		default:
			replace(r.test, not(typed("true")))
		}
	}
}

// defaultMissingBlocks reads a block that the version lacks as air, and such a fluid as
// none. Before 1.20.5 the game looked up the id of a state in a way that gave the registry's
// default in place of an error. That is from memory of the game: no specification has it.
func (u *upgrader) defaultMissingBlocks(s site) {
	if !u.file.allBefore(v1_20_5) || s.inMod {
		return
	}
	if s.isFeature("spring_feature") {
		u.defaultMissingFluid(configOf(s).Get("state"))
	}
	at := s.Get("Name")
	if has(s.node, "predicate_type") {
		at = s.Get("block")
	}
	name := nameOf(at)
	if name == "" || resource.HasNamespace(name) || isFluidName(name) && s.key == "state" {
		return
	}
	if _, err := resource.ParseFull(at.Text); err != nil {
		return // the game refused an id that is malformed
	}
	if fault, fix := u.missingBlock(name); fault != "" {
		u.note(MissingID, at, fix, "the block %s %s, so %s reads it as air", resource.Qualify(name), fault, u.file.version())
		replace(at, id("air"))
		s.Remove("Properties")
	}
}

// missingBlock says why no version that the file is for has a block, or returns "".
func (u *upgrader) missingBlock(name string) (fault, fix string) {
	if successor := renamedBlocks[name]; successor != "" {
		if since := Arrival(blockRegistry, successor); u.file.allFrom(since) {
			return "was renamed in " + since.Version(), "write " + successor
		}
		return "", ""
	}
	if _, exists := block.Lookup(resource.Qualify(name)); !exists {
		if closest := cmp.Or(NewBlockName(name), suggest.Closest(resource.Qualify(name), block.Names())); closest != "" {
			fix = "did you mean " + closest + "?"
		}
		return "does not exist", fix
	}
	if u.file.lacks(Arrival(blockRegistry, name)) {
		since := releaseOf(blockRegistry, name)
		return "is new in " + since.Version(), fixForNewer(blockRegistry, name, since)
	}
	return "", ""
}

func isFluidName(name string) bool { return slices.Contains(block.NoFluid.Names(), name) }

// defaultMissingFluid runs after the state itself has been looked at as a block's.
func (u *upgrader) defaultMissingFluid(state *node) {
	at := state.Get("Name")
	if name := nameOf(at); name != "" && !resource.HasNamespace(name) && !isFluidName(name) {
		u.note(MissingID, at, "write water or lava", "this is no fluid, so in %s the spring places air", u.file.version())
		replace(at, id("empty"))
		state.Remove("Properties")
	}
}
