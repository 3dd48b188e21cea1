package datapack

import (
	"path"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// lastSeen gives the last format that had a folder, a key, a type or a block.
var lastSeen = map[string]upgrade.Format{
	"structures": 41, "tags/blocks": 41, "tags/fluids": 41, "Name=grass": 18,
	"type=carving_mask": 48, "Name=chain": 81,
	"type=random_patch": 94, "type=flower": 94, "type=no_bonemeal_flower": 94,
	"type=forest_rock": 94, "type=ice_spike": 94, "dirt_provider": 94,
	"type=pointed_dripstone": 101, "type=dripstone_cluster": 101,
	"worldgen/configured_feature": 107, "type=random_offset": 107, "config": 107, "Name": 107,
}

// firstSeen gives the first format that had one.
var firstSeen = map[string]upgrade.Format{
	"below_trunk_provider": 101, "type=rule_based_state_provider": 101, "type=block_blob": 101, "type=spike": 101,
	"type=sequence": 107, "type=template": 107, "type=weighted_random_selector": 107, "type=matching_biomes": 107,
	"type=speleothem": 107, "type=speleothem_cluster": 107, "can_place_feature": 107,
	"worldgen/feature": 121, "worldgen/block_state_provider": 121,
}

// commonestOldFormat is assumed of an old pack that shows nothing newer. Most
// packs date from before 26.1, which changed the meaning of #dirt.
const commonestOldFormat upgrade.Format = 94

// evidence gathers the bounds that a pack's files put on its format.
type evidence struct{ atLeast, atMost upgrade.Format }

func (e *evidence) see(sign string) {
	if last, ok := lastSeen[sign]; ok {
		e.atMost = min(e.atMost, last)
	}
	e.atLeast = max(e.atLeast, firstSeen[sign])
}

func (e *evidence) read(root *jsontree.Node) {
	for n := range root.All() {
		for _, m := range n.Members {
			e.see(m.Key)
			e.see(m.Key + "=" + resource.Short(m.Value.Text))
		}
	}
}

// format is that of a pack that declares none.
func (e evidence) format() upgrade.Format {
	if e.atMost == upgrade.Current {
		return upgrade.Current
	}
	return max(e.atLeast, min(e.atMost, commonestOldFormat))
}

// date works out which version a pack was written for, if it declares formats
// that do not exist yet, such as 48 to 999. Unless 26.3 could load it as it is,
// that is the last version which it shows any sign of knowing. So #dirt and
// flower_default mean in it what they meant to its author.
func (p *Pack) date(lastOverlay upgrade.Format) error {
	signs, err := p.gatherEvidence()
	if section := p.Meta.Get("pack"); signs.atMost < upgrade.Current || predatesMinors(section) {
		main, _ := wholeNumber(section.Get("pack_format"))
		p.WrittenFor = min(max(p.Lowest, upgrade.Format(main), lastOverlay, signs.atLeast), upgrade.Current)
	}
	return err
}

// tellingFolders are those whose names or files can show a pack's format.
var tellingFolders = []string{
	"structures", "tags/blocks", "tags/fluids", "worldgen/block_state_provider",
	"worldgen/configured_feature", "worldgen/feature", "worldgen/placed_feature",
}

func (p *Pack) gatherEvidence() (evidence, error) {
	e := evidence{atMost: upgrade.Current}
	var files []*File
	for _, layer := range p.layers() {
		found, err := p.scan(layer, tellingFolders)
		if err != nil {
			return e, err
		}
		files = append(files, found...)
	}
	for _, file := range files {
		e.see(file.folder)
	}
	for _, file := range files {
		if e.atLeast == upgrade.Current || path.Dir(file.folder) != "worldgen" {
			continue
		}
		// A file that cannot be read is reported when something asks for it.
		data, _ := p.readJSON(file.Path)
		if root, err := jsontree.ParseLenient(file.Path, data); err == nil {
			e.read(root)
		}
	}
	return e, nil
}
