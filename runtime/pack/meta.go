package pack

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// The two entries at the top of a pack.
const (
	metaFile   = "pack.mcmeta"
	dataFolder = "data"
)

// currentMeta returns a pack.mcmeta that declares the current format and no other.
// It keeps all else that old says, and uses the description only if old has none.
// Old may be nil, and is not changed.
func currentMeta(old *jsontree.Node, description string) *jsontree.Node {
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
	section.Remove("pack_format")
	section.Remove("supported_formats")
	format := jsontree.NewInt(int64(upgrade.Current))
	section.Set("min_format", format)
	section.Set("max_format", format)
	meta.Set("pack", section)
	return meta
}
