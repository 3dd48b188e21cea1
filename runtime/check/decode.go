package check

import (
	"errors"
	"slices"
	"strings"

	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

// decodeAll returns what is wrong with the files, each problem once.
//
// The decoder follows a chain of references afresh from each link, until it finds
// that the chain is too long. So each file comes after those that it names, and
// what names a file that is over a limit is not decoded: it is over the limit too.
// A biome is, since it holds each of its features apart.
func (c *checker) decodeAll(files []*datapack.File) (problems codec.Problems) {
	var resources []uses.Resource
	filesOf := map[uses.Resource][]*datapack.File{} // a tag has one in each pack
	for _, file := range files {
		r := resourceOf(file)
		resources, filesOf[r] = append(resources, r), append(filesOf[r], file)
	}
	tooLarge := map[uses.Resource]bool{}
	for _, r := range slices.Backward(finishing(resources, c.graph.Users, map[uses.Resource]bool{})) {
		for _, file := range filesOf[r] {
			if tooLarge[r] && r.Registry != datapack.Biomes {
				c.faulty[file] = true
				continue
			}
			own := c.decode(file)
			if c.faulty[file] = len(own) > 0; tooLarge[r] {
				own = slices.DeleteFunc(slices.Clone(own), isOverLimit)
			} else if slices.ContainsFunc(own, isOverLimit) {
				finishing([]uses.Resource{r}, c.graph.Users, tooLarge) // marks r and all that leads to it
			}
			problems = append(problems, own...)
		}
	}
	for _, id := range c.registry.DimensionIDs() {
		_, err := c.registry.Dimension(id)
		problems = append(problems, problemsOf(err)...)
	}
	return distinctProblems(problems)
}

func isOverLimit(p *codec.Problem) bool { return p.Code == codec.OverLimit }

// distinctProblems keeps each problem once, though every file that leads to it
// gives it again, and a ring of references once, though it is met from each of its members.
func distinctProblems(problems codec.Problems) codec.Problems {
	seen := map[codec.Problem]bool{}
	return slices.DeleteFunc(problems, func(p *codec.Problem) bool {
		key := *p
		if p.Code == codec.ReferenceCycle {
			words := strings.Fields(p.Message)
			slices.Sort(words)
			key = codec.Problem{Message: strings.Join(slices.Compact(words), " ")}
		}
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}

// decode returns what is wrong with a file, and with those that it names.
func (c *checker) decode(file *datapack.File) codec.Problems {
	_, err := file.Tree()
	switch family := familyOf(file); {
	case err != nil:
		data, _ := file.Bytes()
		c.lost = append(c.lost, loss{string(data), file.Name() + " cannot be read"})
		if p := problemsOf(err)[0]; !p.Place.Known() {
			c.add(about(file, Error, p.Code, strings.TrimPrefix(p.Message, file.Name()+": "), p.Fix))
			return nil
		}
	case family != nil:
		_, err = c.registry.Definition(family, file.ID)
	case isTag(file):
		_, err = c.registry.Tag(strings.TrimPrefix(file.Registry, datapack.TagsOf("")), file.ID)
	case file.Registry == datapack.TemplatePools:
		return c.decodePool(file)
	}
	return problemsOf(err)
}

func problemsOf(err error) codec.Problems {
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		return codec.Problems{p}
	}
	problems, _ := errors.AsType[codec.Problems](err)
	return problems
}
