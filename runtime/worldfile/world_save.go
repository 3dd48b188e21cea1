package worldfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/console"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// This file finds the save that a world file takes its other chunks from.

func stampsTag(stamps anvil.Stamps) nbt.Compound {
	tag := nbt.Compound{}
	for name, stamp := range stamps {
		tag[name] = nbt.Long(stamp)
	}
	return tag
}

// stamps returns nil for a file that has none.
func (h *header) stamps() anvil.Stamps {
	tag := h.tree.Compound("source").Compound("stamps")
	if tag == nil {
		return nil
	}
	stamps := anvil.Stamps{}
	for name := range tag {
		stamps[name] = tag.Long(name)
	}
	return stamps
}

// openSave looks for the save where it lay from the file, and then where it was.
// It always returns a source, and with it what has become of the save, if anything has.
func (h *header) openSave(d world.Dimension) (save *anvil.Save, trouble error) {
	absolute, stamps := h.recipe().Settings[anvil.RecipePath], h.stamps()
	var failure error
	for _, path := range slices.Compact([]string{h.locate(h.tree.Compound("source").Text("relative_path")), absolute}) {
		if path == "" {
			continue
		}
		found, err := anvil.Open(h.host, path, d)
		switch {
		case err != nil:
			failure = err
		case found.Dimension() != d:
			failure = fmt.Errorf("%s: its chunks now have another height", path)
		case stamps == nil || maps.Equal(found.Stamps(), stamps):
			return found, nil
		default:
			save = cmp.Or(save, found)
		}
	}
	stored := console.Plural(h.tree.Int("chunks"), "chunk")
	if save == nil {
		return anvil.Gone(absolute, d, stamps), fmt.Errorf("its save is gone (%v), and the file itself stores %s", failure, stored)
	}
	return save, fmt.Errorf("its save %s has changed since (%s); the file itself stores %s, and the rest are read as the save has them now",
		save.Path(), differences(stamps, save.Stamps()), stored)
}

// differences names the first few region files that differ.
func differences(was, is anvil.Stamps) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if stamp, present := is[name]; !present {
			all = append(all, name+" is missing")
		} else if stamp != was[name] {
			all = append(all, name+" differs")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(is)) {
		if _, known := was[name]; !known {
			all = append(all, name+" is new")
		}
	}
	return console.Some(all, 4)
}
