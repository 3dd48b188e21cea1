package datapack

import (
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// An Unread file looks like worldgen data, but lies where the game never looks,
// or has a name that the game passes over.
type Unread struct {
	Path   string // within the pack
	Name   string // as users know it
	Reason string
	Fix    string
}

// Unread lists such files of the pack and of its overlays that apply, by path.
// Unlike loading, it looks through every folder under data.
func (p *Pack) Unread() ([]Unread, error) {
	read := map[string]bool{}
	for _, file := range p.index {
		read[file.Path] = p.gameReads(file.Registry, file.folder)
	}
	var unread []Unread
	for _, layer := range p.layers() {
		top := path.Join(layer, "data")
		paths, err := p.walk(top, func(string) bool { return true })
		if err != nil {
			return nil, err
		}
		for _, name := range paths {
			namespace, rest, _ := strings.Cut(name[len(top)+1:], "/")
			if read[name] {
				continue
			}
			if reason, fix := p.whyUnread(namespace, rest); reason != "" {
				unread = append(unread, Unread{Path: name, Name: p.files.Describe(name), Reason: reason, Fix: fix})
			}
		}
	}
	return unread, nil
}

// whyUnread explains the file data/<namespace>/<name>, unless it is none of our
// business, such as a function, a readme or another version's copy.
func (p *Pack) whyUnread(namespace, name string) (reason, fix string) {
	folder, registry := meantFor(name)
	lower := strings.ToLower(name)
	if !strings.Contains(lower, ".json") && !strings.HasSuffix(lower, ".nbt") || archive.Hidden(namespace) {
		return "", ""
	}
	if registry == "" {
		return unknownWorldgenFolder(name)
	}
	right, extension := p.foldersOf(registry)[0], extensionOf(registry)
	switch {
	case namespace == "worldgen" || namespace == "tags":
		return "the namespace's folder is missing from the path", "move the file to data/<namespace>/" + right + "/"
	case !p.gameReads(registry, folder):
		if fix = "move the file to " + right + "/"; folder == registry {
			fix += ", or declare a later format in " + metaFile
		}
		return folder + "/ is never read by " + p.Format.Version(), fix
	case path.Ext(name) != extension:
		return "only files that end in " + extension + " are read here", "rename the file"
	case !validID(namespace + ":" + name):
		return "a path may hold only a-z, 0-9, _, - and .", "rename the file or its folder"
	}
	return "", ""
}

// gameReads reports whether a version that the pack declares reads a registry from
// a folder. hzsh itself also falls back on 26.3's.
func (p *Pack) gameReads(registry, folder string) bool {
	return slices.Contains(upgrade.Folders(registry, p.Lowest, p.Format), folder)
}

// meantFor finds the registry that the leading folder of name is a spelling of:
// its own, an older one, a plural, with other separators, or with worldgen/ added or left out.
func meantFor(name string) (folder, registry string) {
	for folder = path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if path.Base(folder) == "worldgen" || within(strings.TrimPrefix(folder, tagFolder), "worldgen/structure") {
			continue // worldgen/structure is a registry of its own, not a slip for structure
		}
		for _, registry := range registries {
			if looseFolder(folder) == looseFolder(registry) {
				return folder, registry
			}
		}
	}
	return "", ""
}

func looseFolder(folder string) string {
	folder = strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(folder))
	return strings.NewReplacer("worldgen/", "", "configured", "", "s/", "/").Replace(folder + "/")
}

// unknownWorldgenFolder explains a file under worldgen/ that belongs to no registry.
func unknownWorldgenFolder(name string) (reason, fix string) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(name, tagFolder), "worldgen/")
	if !ok {
		return "", ""
	}
	var known []string
	for _, registry := range registries {
		if folder, ok := strings.CutPrefix(registry, "worldgen/"); ok {
			known = append(known, folder)
		}
	}
	parent := strings.TrimSuffix(name, rest)
	folder, _, nested := strings.Cut(rest, "/")
	switch {
	case !nested:
		return "files directly in " + parent + " are never read", "move the file to its registry's folder"
	case slices.Contains(known, folder):
		return "", ""
	}
	if closest := suggest.Closest(folder, known); closest != "" {
		fix = "move the file to " + parent + closest + "/"
	}
	return parent + folder + "/ is never read", fix
}
