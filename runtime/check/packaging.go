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
		c.checkMeta(pack)
		unread, others, err := pack.Unread()
		if err != nil {
			return err
		}
		c.listOthers(pack, others)
		for len(unread) > 0 {
			alike := countAlike(unread)
			c.reportUnread(pack, unread[:alike])
			unread = unread[alike:]
		}
	}
	return nil
}

func (c *checker) checkMeta(pack *datapack.Pack) {
	for _, p := range pack.Errors {
		c.add(c.aboutPack(pack, Error, p))
		if p.Code == codec.Syntax {
			break // the rest are about a guess at what was meant
		}
	}
	for _, p := range pack.Warnings {
		c.add(c.aboutPack(pack, Warning, p))
	}
	if pack.Undecided != nil {
		undecided := *pack.Undecided
		undecided.Fix = "check each with --overlay"
		c.add(c.aboutPack(pack, Note, &undecided))
	}
	for _, s := range pack.Stranded() {
		message := fmt.Sprintf("the pack declares %s to %s, and some of those read %s/ and never %s/, which was renamed in 1.21",
			pack.Lowest.Version(), pack.Format.Version(), s.Other, s.Folder)
		c.add(about(s.First, Warning, outdated, message, "keep a copy of the files in "+s.Other+"/, or declare less"))
	}
	for _, lost := range pack.Duplicates {
		f := c.aboutPack(pack, Warning, &codec.Problem{Code: shadowed, Fix: "merge the two files",
			Message: "two folders of the project hold this path; if the build does not fail, " + lost.Reason})
		f.File = lost.Name
		c.add(f)
	}
	if pack.Format < upgrade.Current {
		judged := "the pack is judged as one for " + pack.Format.Version()
		if pack.Release != "" {
			judged = fmt.Sprintf("the mod is judged as one for %s, by its %s", pack.Release, pack.ReleaseFrom)
		}
		message := fmt.Sprintf("%s; trial runs have %s's behaviour", judged, upgrade.Current.Version())
		c.add(c.aboutPack(pack, Note, &codec.Problem{Code: datapack.Upgraded, Message: message}))
	}
}

// aboutPack starts a finding about a whole pack.
func (c *checker) aboutPack(pack *datapack.Pack, severity Severity, p *codec.Problem) Finding {
	f := c.findingOf(p, severity)
	f.Resource = pack.Name
	f.pack = pack
	if f.File == "" {
		f.File = pack.Name
	}
	return f
}

// countAlike returns how many files at the start of a list share a folder and a fault.
func countAlike(files []datapack.Unread) int {
	first := files[0]
	for i, file := range files {
		if file.Reason != first.Reason || path.Dir(file.Path) != path.Dir(first.Path) {
			return i
		}
	}
	return len(files)
}

// meantID finds the namespace, the tags folder and the name in the path of a misplaced file.
var meantID = regexp.MustCompile(`data/([^/]+)/(tags/)?(?:worldgen/)?[^/]+/([^.]+)`)

// reportUnread gives one finding for the files of a folder that share a fault.
func (c *checker) reportUnread(pack *datapack.Pack, files []datapack.Unread) {
	first := files[0]
	f := Finding{
		Severity: Warning, Code: datapack.IgnoredFolder, Message: first.Reason, Fix: first.Fix,
		Resource: pack.Name, File: first.Name, Line: 1, Column: 1, pack: pack,
	}
	if len(files) > 1 {
		f.Message += fmt.Sprintf(", so this file and %s beside it are lost", console.Plural(len(files)-1, "other"))
	}
	c.leaveOut(filesText(first.Name, len(files)), "the game would not read "+pronoun(len(files))+" either")
	for _, file := range files {
		data, _ := pack.ReadFile(file.Path) // if it cannot be read, it accounts for nothing
		c.lose(string(data), "the game never reads "+file.Name)
	}
	if match := meantID.FindStringSubmatch(first.Path); match != nil {
		f.Resource = match[1] + ":" + match[3]
		if match[2] != "" {
			f.Resource = "#" + f.Resource
			f.Message += c.lostTagText(pack, first.Path, f.Resource)
		}
	}
	c.add(f)
}

// lostTagText ends a message with what follows from the loss of a placed feature tag's file.
func (c *checker) lostTagText(pack *datapack.Pack, name, tag string) string {
	text := ""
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
	return "; " + listText(ids) + " are in no biome"
}
