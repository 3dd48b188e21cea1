package check

import (
	"errors"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

// decodeAll returns what is wrong with the files, each problem once.
//
// The decoder follows a chain of references afresh from each link, until it finds
// that the chain is too long. So each file is decoded after those that it names,
// and what names a file that is over a limit is not decoded: it is over the limit
// too. A biome is decoded all the same, since it holds each of its features apart.
func (c *checker) decodeAll(files []*datapack.File) codec.Problems {
	var resources []uses.Resource
	filesOf := map[uses.Resource][]*datapack.File{} // a tag has one in each pack
	for _, file := range files {
		r := resourceOf(file)
		resources = append(resources, r)
		filesOf[r] = append(filesOf[r], file)
	}
	var problems codec.Problems
	tooLarge := map[uses.Resource]bool{}
	usersFirst := postorder(resources, c.graph.Users, map[uses.Resource]bool{})
	for _, r := range slices.Backward(usersFirst) {
		for _, file := range filesOf[r] {
			if tooLarge[r] && r.Registry != datapack.Biomes {
				c.faulty[file] = true
				continue
			}
			own := c.decode(file)
			c.faulty[file] = len(own) > 0
			if tooLarge[r] {
				own = slices.DeleteFunc(slices.Clone(own), isOverLimit)
			} else if slices.ContainsFunc(own, isOverLimit) {
				postorder([]uses.Resource{r}, c.graph.Users, tooLarge) // marks r and all that leads to it
			}
			problems = append(problems, own...)
			problems = append(problems, c.decodeCarvers(file)...)
		}
	}
	for _, id := range c.registry.DimensionIDs() {
		_, err := c.registry.Dimension(id)
		problems = append(problems, problemsOf(err)...)
	}
	return distinctBy(problems, identityOf)
}

func isOverLimit(p *codec.Problem) bool { return p.Code == codec.OverLimit }

// identityOf tells problems apart. Every file that leads to a problem gives it
// again, and a cycle of references is met from each of its members.
func identityOf(p *codec.Problem) codec.Problem {
	if p.Code == codec.ReferenceCycle {
		return codec.Problem{Cycle: p.Cycle}
	}
	return *p
}

// decode returns what is wrong with a file, and with those that it names.
func (c *checker) decode(file *datapack.File) codec.Problems {
	if _, err := file.Tree(); err != nil {
		return c.noteUnreadable(file, problemsOf(err))
	}
	var err error
	switch family := familyOf(file); {
	case family != nil:
		_, err = c.registry.Definition(family, file.ID)
	case isTag(file):
		c.checkModMembers(file)
		_, err = c.registry.Tag(taggedRegistry(file), file.ID)
	case file.Registry == datapack.TemplatePools:
		return c.decodePool(file)
	}
	return problemsOf(err)
}

// decodeCarvers returns what is wrong with the carvers of a biome's file. They do
// not make it faulty, since its features can be checked without them.
func (c *checker) decodeCarvers(file *datapack.File) codec.Problems {
	root, err := file.Tree()
	if err != nil || file.Registry != datapack.Biomes {
		return nil
	}
	_, err = c.registry.DecodeCarvers(file.ID, root.Get("carvers"))
	return problemsOf(err)
}

// noteUnreadable records that a file's text is lost. It reports a problem that has
// no place in the file, and returns any that has.
func (c *checker) noteUnreadable(file *datapack.File, problems codec.Problems) codec.Problems {
	c.loseFile(file, file.Name()+" cannot be read")
	if p := problems[0]; !p.Place.Known() {
		c.add(about(file, Error, p.Code, p.ReadError, p.Fix))
		return nil
	}
	return problems
}

func problemsOf(err error) codec.Problems {
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		return codec.Problems{p}
	}
	problems, _ := errors.AsType[codec.Problems](err)
	return problems
}
