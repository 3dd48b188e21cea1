package check

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// checkPackaging reports on each pack.mcmeta, and on files that the game never reads.
func (c *checker) checkPackaging() error {
	for _, pack := range c.packs() {
		if pack.Vanilla {
			continue
		}
		for _, p := range pack.Errors {
			if c.add(c.aboutPack(pack, Error, p)); p.Code == codec.Syntax {
				break // the rest are about a guess at what was meant
			}
		}
		for _, p := range pack.Warnings {
			c.add(c.aboutPack(pack, Warning, p))
		}
		if pack.Format < upgrade.Current {
			c.add(c.aboutPack(pack, Note, &codec.Problem{Code: datapack.Upgraded, Message: fmt.Sprintf(
				"the pack is judged as one for %s; trial runs have %s's behaviour", pack.Format.Version(), upgrade.Current.Version())}))
		}
		unread, err := pack.Unread()
		if err != nil {
			return err
		}
		for len(unread) > 0 {
			alike := 1
			for alike < len(unread) && unread[alike].Reason == unread[0].Reason && path.Dir(unread[alike].Path) == path.Dir(unread[0].Path) {
				alike++
			}
			c.reportUnread(pack, unread[:alike])
			unread = unread[alike:]
		}
	}
	return nil
}

func (c *checker) aboutPack(pack *datapack.Pack, severity Severity, p *codec.Problem) Finding {
	f := c.at(p.Place, severity, p.Code, p.Message, p.Fix)
	if f.Resource, f.pack = pack.Name, pack; f.File == "" {
		f.File = pack.Name
	}
	return f
}

// meantID finds the id in the path of a misplaced file.
var meantID = regexp.MustCompile(`data/([^/]+)/(tags/)?(?:worldgen/)?[^/]+/([^.]+)`)

// reportUnread gives one finding for the files of a folder that share a fault.
func (c *checker) reportUnread(pack *datapack.Pack, files []datapack.Unread) {
	first := files[0]
	f := Finding{Severity: Warning, Code: datapack.IgnoredFolder, Resource: pack.Name, File: first.Name, Line: 1, Column: 1,
		Message: first.Reason, Fix: first.Fix, pack: pack}
	if len(files) > 1 {
		f.Message += fmt.Sprintf(", so this file and %s beside it are lost", console.Plural(len(files)-1, "other"))
	}
	for _, file := range files {
		data, _ := pack.ReadFile(file.Path) // if it cannot be read, it accounts for nothing
		c.lost = append(c.lost, loss{string(data), "the game never reads " + file.Name})
	}
	if match := meantID.FindStringSubmatch(first.Path); match != nil {
		f.Resource = match[1] + ":" + match[3]
		if match[2] != "" {
			f.Resource = "#" + f.Resource
			f.Message += c.lostTag(pack, first.Path, f.Resource)
		}
	}
	c.add(f)
}

// lostTag says what follows from the loss of a file of a placed feature tag.
func (c *checker) lostTag(pack *datapack.Pack, name, tag string) (text string) {
	if members, err := c.registry.Tag(datapack.PlacedFeatures, tag); err == nil && len(members) == 0 {
		text = "; " + tag + " is empty"
	}
	data, _ := pack.ReadFile(name)
	root, _ := jsontree.ParseLenient(name, data)
	var ids []string
	if values := root.Get("values"); values != nil && strings.Contains(name, "placed") {
		for _, item := range values.Items {
			ids = append(ids, item.Text)
		}
	}
	return text + c.inNoBiome(ids)
}

// inNoBiome ends a message with those of the placed features that nothing reaches.
func (c *checker) inNoBiome(ids []string) string {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		file := c.registry.File(datapack.PlacedFeatures, id)
		return file == nil || c.graph.Reached(resourceOf(file))
	})
	switch len(ids) {
	case 0:
		return ""
	case 1:
		return "; " + ids[0] + " is in no biome"
	}
	return "; " + some(ids) + " are in no biome"
}

// some lists the first few names, and counts the rest.
func some(names []string) string {
	const shown = 4
	last := len(names) - 1
	switch {
	case len(names) > shown:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown-1], ", "), len(names)-shown+1)
	case len(names) > 1:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
