package pack

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// The two entries at the top of a pack.
const (
	metaFile   = "pack.mcmeta"
	dataFolder = "data"
)

// hasMinors reports whether the game of a format reads min_format and max_format.
func hasMinors(format upgrade.Format) bool { return format >= upgrade.FormatOf("1.21.9") }

// metaFor returns a pack.mcmeta that declares some versions and no other.
// It keeps all else that old says, and uses the description only if old has none.
// Old may be nil, and is not changed.
func metaFor(v Versions, old *jsontree.Node, description string) *jsontree.Node {
	meta := old.Clone()
	if !meta.Is(jsontree.Object) {
		meta = jsontree.NewObject()
	}
	section := meta.Get("pack")
	if !section.Is(jsontree.Object) {
		section = jsontree.NewObject()
	}
	if section.Get("description") == nil {
		section.Set("description", jsontree.NewString(description))
	}
	first, last := v.First.Format, v.Last.Format
	if hasMinors(first) {
		section.Remove("pack_format")
	} else {
		section.Set("pack_format", formatNode(first))
	}
	declare(section, "supported_formats", overlay{first, last}, !hasMinors(first) && first != last, hasMinors(last))
	return meta.Set("pack", section)
}

func formatNode(format upgrade.Format) *jsontree.Node { return jsontree.NewInt(int64(format)) }

// declare states a range of formats in the old way, under oldKey, or in the new way, or in both.
func declare(object *jsontree.Node, oldKey string, formats overlay, oldWay, newWay bool) {
	if oldWay {
		object.Set(oldKey, jsontree.NewArray(formatNode(formats.first), formatNode(formats.last)))
	} else {
		object.Remove(oldKey)
	}
	if newWay {
		object.Set("min_format", formatNode(formats.first)).Set("max_format", formatNode(formats.last))
	} else {
		object.Remove("min_format")
		object.Remove("max_format")
	}
}

// listOverlays adds overlays to a pack.mcmeta that has none.
func listOverlays(meta *jsontree.Node, v Versions, overlays []overlay) {
	if len(overlays) == 0 {
		return
	}
	entries := jsontree.NewArray()
	for _, o := range overlays {
		entry := jsontree.NewObject().Set("directory", jsontree.NewString(o.folder()))
		declare(entry, "formats", o, !hasMinors(v.First.Format), hasMinors(v.Last.Format))
		entries.Items = append(entries.Items, entry)
	}
	if !hasMinors(v.First.Format) && hasMinors(overlays[0].first) {
		entries.Items = slices.Insert(entries.Items, 0, emptyOverlay(v.First.Format))
	}
	meta.Set("overlays", jsontree.NewObject().Set("entries", entries))
}

// emptyOverlay returns an entry that has no folder. The versions before 1.21.9 need "formats" in every
// entry, and the later ones allow that only if some entry is for one of those.
func emptyOverlay(format upgrade.Format) *jsontree.Node {
	entry := jsontree.NewObject().Set("directory", jsontree.NewString("none"))
	declare(entry, "formats", overlay{format, format}, true, true)
	return entry
}
