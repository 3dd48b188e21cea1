package migrate

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

const metaFile = "pack.mcmeta"

// declaredOverlays lists the overlay folders of a pack, in use or not.
func declaredOverlays(meta *jsontree.Node) []string {
	var folders []string
	if entries := meta.Get("overlays").Get("entries"); entries != nil {
		for _, entry := range entries.Items {
			if directory := entry.Get("directory"); directory != nil && directory.Text != "data" {
				folders = append(folders, directory.Text)
			}
		}
	}
	return folders
}

// overlayExtras returns what the overlays say beyond their folders and formats, such as a mod's conditions.
func overlayExtras(meta *jsontree.Node) (extras []jsontree.Member) {
	overlays := meta.Get("overlays")
	if overlays == nil {
		return nil
	}
	for _, object := range append(overlays.Get("entries").Children(), overlays) {
		for _, m := range object.Members {
			if !slices.Contains([]string{"entries", "directory", "formats", "min_format", "max_format"}, m.Key) {
				extras = append(extras, m)
			}
		}
	}
	return extras
}

// upgradeMeta declares the one format, and keeps whatever else pack.mcmeta says.
func (p *plan) upgradeMeta() {
	meta := p.pack.Meta.Clone()
	if !meta.Is(jsontree.Object) {
		meta = jsontree.NewObject()
	}
	section := meta.Get("pack")
	if !section.Is(jsontree.Object) {
		section = jsontree.NewObject()
	}
	if section.Get("description") == nil {
		section.Set("description", jsontree.NewString(""))
	}
	section.Remove("pack_format")
	section.Remove("supported_formats")
	format := jsontree.NewInt(int64(upgrade.Current))
	meta.Set("pack", section.Set("min_format", format).Set("max_format", format))

	for _, overlay := range declaredOverlays(meta) {
		if !slices.Contains(p.pack.Overlays, overlay) {
			p.report.DroppedOverlays = append(p.report.DroppedOverlays, overlay)
		}
	}
	meta.Remove("overlays")
	if filter := meta.Get("filter"); filter != nil && strings.Contains(string(filter.Compact()), "configured_feature") {
		p.report.add(metaFile, upgrade.Note{
			Kind: upgrade.Manual, Place: filter.Place, Fix: "write worldgen/feature, with the ids of 26.3",
			Message: "the filter names the folder configured_feature, which 26.3 does not have",
		})
	}
	p.outputs[metaFile] = newFile{metaFile, meta}
	if p.pack.Meta != nil {
		p.listLost(metaFile, p.pack.Meta, overlayExtras(p.pack.Meta))
	}
}
