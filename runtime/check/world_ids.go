package check

import (
	"errors"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A trustingResolver looks ids up for one pack. The game's data that is loaded may be
// partial, or of another version than the pack's, so it takes some of the game's ids on trust.
type trustingResolver struct {
	*datapack.Registry
	w    *worldCheck
	pack *datapack.Pack
}

// unindexed is the registries of which hzsh reads no file. Only their paths are looked at.
var unindexed = []string{environment.Timelines, datapack.TagsOf(environment.Timelines), environment.WorldClocks}

func (r trustingResolver) Exists(registry, id string) error {
	switch {
	case r.Has(registry, id), r.trusts(registry, id):
		return nil
	case slices.Contains(unindexed, registry) && r.w.hasPath(resource.Split(id).File(registry, ".json")):
		return nil
	}
	return r.Registry.Exists(registry, id)
}

// Tag gives the sound members of a faulty tag, whose faults are reported in its own file.
func (r trustingResolver) Tag(registry, id string) ([]string, error) {
	members, err := r.Registry.Tag(registry, id)
	if _, isFaulty := errors.AsType[codec.Problems](err); isFaulty || err == nil {
		return members, nil
	}
	if r.Exists(datapack.TagsOf(registry), id) == nil {
		return nil, nil
	}
	return nil, err
}

// structureFolders is where the game has kept its templates and pools since 1.20.
var structureFolders = strings.Fields(`abandoned_camp ancient_city bastion desert_well empty end_city fossil igloo
	nether_fossils pillager_outpost ruined_portal shipwreck spring trail_ruins trial_chambers underwater_ruin village
	woodland_mansion`)

// attributeTags is the biome tags that became attributes in 1.21.11.
var attributeTags = strings.Fields(`has_closer_water_fog increased_fire_burnout plays_underwater_music snow_golem_melts
	without_patrol_spawns`)

// trusts reports whether the pack's own version may have an id that nothing loaded has.
func (r trustingResolver) trusts(registry, id string) bool {
	if !resource.InGame(id) {
		return false
	}
	game, path := r.Vanilla(), resource.Short(id)
	isOtherVersion := game == nil || game.Format != r.pack.Lowest || game.Format != r.pack.Format
	folder, _, _ := strings.Cut(path, "/")
	switch registry {
	case datapack.Templates, datapack.TemplatePools:
		// Data that lacks the one named empty has at most the few that features use.
		return slices.Contains(structureFolders, folder) && (isOtherVersion || !r.Has(registry, "empty"))
	case datapack.TagsOf(datapack.Biomes):
		if slices.Contains(attributeTags, path) && r.pack.Lowest < dated.V1_21_11 {
			return true
		}
	}
	if isOldMapTag(r.pack, registry, id) {
		return true
	}
	if change, retired := upgrade.IDHistory(registry, id); retired {
		return change.Since > r.pack.Lowest
	}
	// The game has dropped no other biome, structure or set, so only older data can lack one.
	return game == nil || game.Format < r.pack.Format || len(game.IDs(registry)) == 0
}

// isOldMapTag reports whether an id may be that of a structure tag for explorer maps, which 26.3 renamed.
func isOldMapTag(pack *datapack.Pack, registry, id string) bool {
	return registry == datapack.TagsOf(datapack.Structures) && pack.Lowest < upgrade.Current &&
		strings.HasPrefix(id, resource.Qualify("on_")) && strings.HasSuffix(id, "_maps")
}

// pathsOf lists every file of a pack.
func (w *worldCheck) pathsOf(pack *datapack.Pack) []string {
	if w.paths[pack] == nil {
		w.paths[pack], _, _ = pack.Paths() // loading has listed them before, and reported any failure
	}
	return w.paths[pack]
}

// hasPath reports whether some pack has a file, at its top or in an overlay.
func (w *worldCheck) hasPath(path string) bool {
	return slices.ContainsFunc(w.packs(), func(pack *datapack.Pack) bool {
		return slices.ContainsFunc(w.pathsOf(pack), func(name string) bool { return strings.HasSuffix("/"+name, "/"+path) })
	})
}

// idIn returns the full id that n holds, or "" if it is no string.
func idIn(n *jsontree.Node) string {
	if !n.Is(jsontree.String) {
		return ""
	}
	return resource.Qualify(n.Text)
}
