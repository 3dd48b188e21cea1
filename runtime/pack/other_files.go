package pack

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// This file is for the files of a pack that are neither definitions nor tags.

// The bounds on one file. A pack that passes them cannot be loaded.
const (
	maxOtherFile = 32 << 20
	maxPath      = 1024
)

// AddFile puts a file in the pack as it is given, in place of any at that path.
func (b *Builder) AddFile(name string, data []byte) error {
	if err := b.checkPath(name); err != nil {
		return err
	}
	if len(data) > maxOtherFile {
		return fmt.Errorf("got %d bytes for %s, want at most %d MiB", len(data), name, maxOtherFile>>20)
	}
	if err := b.checkSyntax(name, data); err != nil {
		return err
	}
	b.forgetFile(name)
	b.others = append(b.others, content{name, append([]byte{}, data...)})
	slices.SortFunc(b.others, func(a, b content) int { return strings.Compare(a.path, b.path) })
	return nil
}

// AddJSON is AddFile for a tree. If an opened pack has the file, its layout stays.
func (b *Builder) AddJSON(name string, tree *jsontree.Node) error {
	if b.opened == nil {
		return b.AddFile(name, tree.Marshal())
	}
	if err := b.checkPath(name); err != nil {
		return err
	}
	return b.AddFile(name, textFor(b.opened.pack, name, tree))
}

// RemoveFile takes the file at a path out of the pack.
func (b *Builder) RemoveFile(name string) error {
	if paths := b.paths(); !slices.Contains(paths, name) {
		return fmt.Errorf("the pack has no file %s%s", name, suggest.Hint(name, paths))
	}
	if name == metaFile {
		return fmt.Errorf("the game would not see a pack without its %s", metaFile)
	}
	b.forgetFile(name)
	if b.opened != nil && b.opened.pack.Has(name) {
		b.opened.removedPaths = append(b.opened.removedPaths, name)
	}
	return nil
}

// forgetFile takes back any AddFile or RemoveFile of a path.
func (b *Builder) forgetFile(name string) {
	b.others = slices.DeleteFunc(b.others, func(c content) bool { return c.path == name })
	if b.opened != nil {
		b.opened.removedPaths = slices.DeleteFunc(b.opened.removedPaths, func(other string) bool { return other == name })
	}
}

func (b *Builder) paths() (paths []string) {
	if o := b.opened; o != nil {
		for name := range o.sums {
			if !slices.Contains(o.removedPaths, name) {
				paths = append(paths, name)
			}
		}
	}
	for _, c := range b.others {
		paths = append(paths, c.path)
	}
	slices.Sort(paths)
	return paths
}

// windowsDevice matches the names that Windows lets no file have.
var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// checkPath refuses a path that leaves the pack, or that some system or the game cannot use.
func (b *Builder) checkPath(name string) error {
	refuse := func(want string) error { return fmt.Errorf("got the path %.200q, want %s", name, want) }
	switch {
	case strings.Contains(name, `\`):
		return refuse("one with / between its folders")
	case !fs.ValidPath(name) || name == ".":
		return refuse("one inside the pack, such as data/" + b.namespace + "/function/start.mcfunction")
	case len(name) > maxPath:
		return refuse(fmt.Sprintf("one of at most %d bytes", maxPath))
	case strings.EqualFold(name, metaFile) && (b.opened == nil || name != metaFile), name == dataFolder:
		return refuse("another: hzsh writes that one")
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case strings.HasPrefix(part, ".") || datapack.Litter(part):
			return refuse("one with no hidden file or folder")
		case strings.ContainsAny(part, `<>:"|?*`), strings.ContainsFunc(part, unicode.IsControl),
			strings.TrimRight(part, ". ") != part, windowsDevice.MatchString(part):
			return refuse("one that Windows can hold too")
		}
	}
	paths := b.paths()
	if slices.Contains(paths, name) {
		return nil
	}
	if inData, isData := strings.CutPrefix(name, dataFolder+"/"); isData {
		if _, err := resource.ParseFull(strings.Replace(inData, "/", ":", 1)); err != nil || !strings.Contains(inData, "/") {
			return refuse("one that the game reads: data/NAMESPACE/, and then only a-z, 0-9 and _.-/")
		}
	}
	for _, other := range paths {
		ours, theirs := strings.ToLower(name)+"/", strings.ToLower(other)+"/"
		if strings.HasPrefix(ours, theirs) || strings.HasPrefix(theirs, ours) {
			return refuse("one that does not clash with " + other)
		}
	}
	return nil
}

// checkSyntax refuses a JSON file that the game reads and could not parse.
func (b *Builder) checkSyntax(name string, data []byte) error {
	isRead := name == metaFile || path.Ext(name) == ".json" && strings.Contains("/"+name, "/"+dataFolder+"/")
	if !isRead {
		return nil
	}
	parse := jsontree.Parse
	if b.opened != nil && b.opened.pack.WrittenFor.Lenient() {
		parse = jsontree.ParseLenient
	}
	_, err := parse(name, data)
	return err
}

// textFor returns the bytes for a JSON file of a pack. They keep the layout of the file that is
// at the path, or else follow that of the nearest file that hzsh reads.
func textFor(pack *datapack.Pack, name string, tree *jsontree.Node) []byte {
	if old, err := pack.ReadFile(name); err == nil {
		if text, err := jsontree.Rewrite(name, old, tree); err == nil {
			return text
		}
	}
	nearest, longest := metaFile, -1
	for _, f := range pack.Files() {
		shared := 0
		for shared < min(len(name), len(f.Path)) && name[shared] == f.Path[shared] {
			shared++
		}
		if shared > longest && path.Ext(f.Path) == ".json" {
			nearest, longest = f.Path, shared
		}
	}
	sample, _ := pack.ReadFile(nearest) // without one, the layout is hzsh's own
	return tree.MarshalLike(sample)
}
