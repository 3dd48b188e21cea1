package upgrade

import (
	"path"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A sign is something in a pack that only some formats have. It is written as a
// folder ("tags/blocks"), a key ("config") or a key with its value ("type=flower").

// lastFormatWith gives, for each sign that is gone, the last format that had it.
var lastFormatWith = map[string]Format{
	"Name=grass": v1_20_2,

	"structures":  v1_20_5,
	"tags/blocks": v1_20_5,
	"tags/fluids": v1_20_5,

	"type=carving_mask": v1_21,

	"Name=chain": v1_21_7,

	"initial_density_without_jaggedness": v1_21_7,

	"dirt_provider":           v1_21_11,
	"type=flower":             v1_21_11,
	"type=forest_rock":        v1_21_11,
	"type=ice_spike":          v1_21_11,
	"type=no_bonemeal_flower": v1_21_11,
	"type=random_patch":       v1_21_11,

	"type=dripstone_cluster":    v26_1,
	"type=pointed_dripstone":    v26_1,
	"type=weird_scaled_sampler": v26_1,

	"Name":                        v26_2,
	"config":                      v26_2,
	"type=random_offset":          v26_2,
	"worldgen/configured_feature": v26_2,

	"argument":                   v26_2,
	"argument1":                  v26_2,
	"firstOctave":                v26_2,
	"surface_rule":               v26_2,
	"type=end_islands":           v26_2,
	"type=shifted_noise":         v26_2,
	"type=y_clamped_gradient":    v26_2,
	"worldgen/configured_carver": v26_2,
}

// firstFormatWith gives, for each sign that is recent, the first format that had it.
var firstFormatWith = map[string]Format{
	"preliminary_surface_level": v1_21_9,

	"noise=nether/temperature":       v26_1,
	"below_trunk_provider":           v26_1,
	"type=block_blob":                v26_1,
	"type=rule_based_state_provider": v26_1,
	"type=spike":                     v26_1,

	"can_place_feature":             v26_2,
	"type=matching_biomes":          v26_2,
	"type=sequence":                 v26_2,
	"type=speleothem":               v26_2,
	"type=speleothem_cluster":       v26_2,
	"type=template":                 v26_2,
	"type=weighted_random_selector": v26_2,

	"worldgen/block_state_provider": v26_3,
	"worldgen/carver":               v26_3,
	"worldgen/feature":              v26_3,
	"worldgen/material_rule":        v26_3,
}

// EvidenceFolders are the folders, under data/<namespace>/, whose names or files
// can show a pack's format.
var EvidenceFolders = []string{
	"structures", "tags/blocks", "tags/fluids", "worldgen/block_state_provider",
	"worldgen/configured_feature", "worldgen/feature", "worldgen/placed_feature",
	"worldgen/configured_carver", carverRegistry, materialRuleRegistry, settingsRegistry, densityRegistry, noiseRegistry,
}

// commonestOldFormat is assumed of an old pack that has nothing newer in it. Most
// packs date from before 26.1, which changed the meaning of #dirt.
const commonestOldFormat = v1_21_11

// Evidence works out which version a pack was written for, where its pack.mcmeta
// does not say. Anything in the pack that the game has since removed gives a latest
// possible format, and anything that the game added gives an earliest.
//
// A loader calls AddFolder for each file in the [EvidenceFolders]. It then calls
// AddFile with the JSON of each for which WantsFile is true.
type Evidence struct{ earliest, latest Format }

// NewEvidence returns the evidence of an empty pack, which allows every format.
func NewEvidence() *Evidence { return &Evidence{latest: Current} }

// AddFolder notes that the pack has a file in a folder.
func (e *Evidence) AddFolder(folder string) { e.add(folder) }

// WantsFile reports whether a file in the folder is worth reading. Only worldgen
// files hold signs, and none is read once the pack is known to be current.
// Density functions and noises are many, and can only tell that a pack is old.
func (e *Evidence) WantsFile(folder string) bool {
	if (folder == densityRegistry || folder == noiseRegistry) && e.latest < Current {
		return false
	}
	return e.earliest != Current && path.Dir(folder) == "worldgen"
}

// AddFile notes the keys and values in a file.
func (e *Evidence) AddFile(root *jsontree.Node) {
	for n := range root.All() {
		if has(n, "sequence") {
			continue // a surface rule, which is far older than the feature of that type
		}
		for _, m := range n.Members {
			e.add(m.Key)
			e.add(m.Key + "=" + resource.Short(m.Value.Text))
		}
	}
}

func (e *Evidence) add(sign string) {
	if last, ok := lastFormatWith[sign]; ok {
		e.latest = min(e.latest, last)
	}
	if first, ok := firstFormatWith[sign]; ok {
		e.earliest = max(e.earliest, first)
	}
}

// Format returns the format to assume for a pack that declares none.
func (e *Evidence) Format() Format {
	if e.latest == Current {
		return Current
	}
	return max(e.earliest, min(e.latest, commonestOldFormat))
}

// WrittenFor returns the format to assume for a pack that declares formats which do
// not exist yet, such as 48 to 999. Its author cannot have tested those, and names such
// as #dirt and flower_default should keep the meaning that the author knew.
//
// Named is the highest real format that pack.mcmeta names, and oldMeta says that the
// current game could not read that file. If the current game can load the pack as it
// is, the result is Current. Otherwise it is the newest format that the author
// evidently knew of, from pack.mcmeta or from the files.
func (e *Evidence) WrittenFor(named Format, oldMeta bool) Format {
	if e.latest == Current && !oldMeta {
		return Current
	}
	return min(max(named, e.earliest), Current)
}
