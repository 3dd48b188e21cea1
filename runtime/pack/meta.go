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
	// If one entry is for a version that knows only the old way, all must have it. Otherwise none may.
	oldWay := slices.ContainsFunc(overlays, func(o overlay) bool { return !hasMinors(o.first) })
	entries := jsontree.NewArray()
	for _, o := range overlays {
		entry := jsontree.NewObject().Set("directory", jsontree.NewString(o.folder()))
		declare(entry, "formats", o, oldWay, hasMinors(v.Last.Format))
		entries.Items = append(entries.Items, entry)
	}
	meta.Set("overlays", jsontree.NewObject().Set("entries", entries))
}
