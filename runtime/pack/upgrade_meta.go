package pack

import (
	"path"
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

// upgradeMeta plans the new pack.mcmeta. Of the old overlays, only conditional ones remain.
func (c *convertedPack) upgradeMeta(to Versions, plans []*upgradePlan, conditional []string, overlays []overlay) {
	meta := metaFor(to, c.old.Meta, "")
	for _, overlay := range declaredOverlays(meta) {
		isUsed := slices.ContainsFunc(plans, func(p *upgradePlan) bool { return slices.Contains(p.old.Overlays, overlay) })
		if !isUsed && !slices.Contains(conditional, overlay) {
			c.report.DroppedOverlays = append(c.report.DroppedOverlays, overlay)
		}
	}
	meta.Remove(manifestKey) // its checksums are those of the old files
	keepOverlays(meta, conditional, to.Last.Format)
	listOverlays(meta, to, overlays)
	if len(conditional) > 0 && to.Last.Format == upgrade.Oldest {
		c.report.add(metaFile, upgrade.Note{
			Kind: upgrade.Manual, Place: c.old.Meta.Place, Fix: "copy the files of those that you want into data",
			Message: to.Last.Name + " reads no overlays, so these have no effect: " + strings.Join(conditional, ", "),
		})
	}
	c.noteFilter(meta.Get("filter"), to)
	c.files[metaFile] = editionFile{from: metaFile, json: meta}
	if c.old.Meta != nil {
		c.report.listLost(metaFile, c.old.Meta, overlayExtras(c.old.Meta))
	}
}

// noteFilter is for a filter that names the folder of features as some of the versions do not.
func (c *convertedPack) noteFilter(filter *jsontree.Node, to Versions) {
	if filter == nil {
		return
	}
	old := upgrade.Folder(datapack.Features, c.old.Format)
	for _, release := range []upgrade.Release{to.First, to.Last} {
		folder := upgrade.Folder(datapack.Features, release.Format)
		if folder != old && strings.Contains(string(filter.Compact()), path.Base(old)) {
			c.report.add(metaFile, upgrade.Note{
				Kind: upgrade.Manual, Place: filter.Place, Fix: "write " + folder + ", with the ids of " + release.Name,
				Message: "the filter names the folder " + path.Base(old) + ", which " + release.Name + " does not have",
			})
		}
	}
}
