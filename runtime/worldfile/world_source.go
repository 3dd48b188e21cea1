package worldfile

import (
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/console"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// This file finds the save that a world file takes its unchanged chunks from. The file
// has a stamp for each region file of the save, which shows whether that has changed since.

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

// openSave looks for the save by its path relative to the world file, and then by its
// absolute path. It prefers one that is unchanged. It always returns a source, so that
// the stored chunks can be used; if the save is gone or has changed, the warning says so.
func (h *header) openSave(d world.Dimension) (save *anvil.Save, warning error) {
	relative := h.locate(h.tree.Compound("source").Text("relative_path"))
	absolute := h.recipe().Settings[anvil.RecipePath]
	stamps := h.stamps()
	var changed *anvil.Save
	var failure error
	for _, path := range slices.Compact([]string{relative, absolute}) {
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
		case changed == nil:
			changed = found
		}
	}
	stored := console.Plural(h.tree.Int("chunks"), "chunk")
	if changed == nil {
		warning = fmt.Errorf("its save is gone (%v), and the file itself stores %s", failure, stored)
		return anvil.Gone(absolute, d, stamps), warning
	}
	warning = fmt.Errorf("its save %s has changed since (%s); the file itself stores %s, "+
		"and the rest are read as the save has them now", changed.Path(), differences(stamps, changed.Stamps()), stored)
	return changed, warning
}

// differences names the first few region files that differ.
func differences(before, now anvil.Stamps) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if stamp, present := now[name]; !present {
			all = append(all, name+" is missing")
		} else if stamp != before[name] {
			all = append(all, name+" differs")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := before[name]; !known {
			all = append(all, name+" is new")
		}
	}
	return console.Some(all, 4)
}
