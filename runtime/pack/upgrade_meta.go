package pack

import (
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// declaredOverlays lists the overlay folders of a pack, in use or not.
func declaredOverlays(meta *jsontree.Node) []string {
	var folders []string
	for _, section := range datapack.OverlaySections {
		for _, entry := range meta.Get(section).Get("entries").Children() {
			if directory := entry.Get("directory"); directory != nil && directory.Text != dataFolder {
				folders = append(folders, directory.Text)
			}
		}
	}
	return resource.Distinct(folders)
}

// overlayExtras returns what the overlays say beyond their folders, formats and conditions.
func overlayExtras(meta *jsontree.Node) (extras []jsontree.Member) {
	overlays := meta.Get("overlays")
	if overlays == nil {
		return nil
	}
	known := []string{"entries", "directory", "formats", "min_format", "max_format", "neoforge:conditions"}
	for _, object := range append(overlays.Get("entries").Children(), overlays) {
		for _, m := range object.Members {
			if !slices.Contains(known, m.Key) {
				extras = append(extras, m)
			}
		}
	}
	return extras
}

// upgradeMeta plans the new pack.mcmeta. The pack is for one version, so only conditional overlays remain.
func (p *upgradePlan) upgradeMeta(conditional []string) {
	meta := currentMeta(p.old.Meta, "")
	for _, overlay := range declaredOverlays(meta) {
		if !slices.Contains(p.old.Overlays, overlay) && !slices.Contains(conditional, overlay) {
			p.report.DroppedOverlays = append(p.report.DroppedOverlays, overlay)
		}
	}
	keepOverlays(meta, conditional)
	filter := meta.Get("filter")
	if filter != nil && strings.Contains(string(filter.Compact()), "configured_feature") {
		p.report.add(metaFile, upgrade.Note{
			Kind: upgrade.Manual, Place: filter.Place, Fix: "write worldgen/feature, with the ids of 26.3",
			Message: "the filter names the folder configured_feature, which 26.3 does not have",
		})
	}
	p.files[metaFile] = plannedFile{from: metaFile, json: meta}
	if p.old.Meta != nil {
		p.listLost(metaFile, p.old.Meta, overlayExtras(p.old.Meta))
	}
}
