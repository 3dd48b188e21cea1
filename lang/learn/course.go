// Package learn runs the course of hzsh learn: it reads the lessons, presents
// them, checks answers and remembers which were right.
//
// A lesson is a Starlark file named NN_name.star. Its docstring is its title.
// Each comment at the margin starts a page: the comment is prose, and the
// statements below it are run as if typed. The last page is the task, whose code
// is never shown and defines the Exercise. docs/course.md has the whole format.
package learn

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hzsh/lang/interp"
	"hzsh/worldgen/hostfs"
)

// A Course is lessons, in the order of their numbers.
type Course []*Lesson

// lessonFile matches the name of a lesson's file, and gives its number and its name.
// Any other file in the folder is there for the lessons to load.
var lessonFile = regexp.MustCompile(`^(\d{1,6})[_-](.+)\.star$`)

// Read returns hzsh's own course, which files has in its folder lessons.
func Read(files fs.FS) (Course, error) { return read(hostfs.Over(files), "lessons") }

// ReadFolder returns the course that a teacher has written in a folder.
func ReadFolder(host hostfs.FS, folder string) (Course, error) {
	course, err := read(host, folder)
	for _, lesson := range course {
		lesson.Folder = folder
	}
	return course, err
}

func read(host hostfs.FS, folder string) (Course, error) {
	entries, err := host.ReadDir(folder)
	if err != nil {
		return nil, interp.CannotRead("the folder of lessons "+folder, err)
	}
	var course Course
	for _, entry := range entries {
		parts := lessonFile.FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		script, err := interp.ReadScript(host, filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		lesson, err := parseLesson(script)
		if err != nil {
			return nil, err
		}
		lesson.Number, _ = strconv.Atoi(parts[1]) // six digits always fit
		lesson.Name = parts[2]
		if err := course.checkDistinct(lesson); err != nil {
			return nil, err
		}
		course = append(course, lesson)
	}
	if len(course) == 0 {
		return nil, fmt.Errorf("%s holds no lesson: want files with names such as 01_first.star", folder)
	}
	slices.SortFunc(course, func(a, b *Lesson) int { return cmp.Compare(a.Number, b.Number) })
	return course, nil
}

// checkDistinct refuses a lesson that neither Find nor the progress file could tell from another.
func (c Course) checkDistinct(lesson *Lesson) error {
	for _, other := range c {
		if other.Number == lesson.Number || other.Name == lesson.Name {
			return fmt.Errorf("got both %s and %s, want each lesson to have a number and a name of its own", other.File, lesson.File)
		}
	}
	return nil
}

// Find returns a lesson by its number or its name.
func (c Course) Find(text string) (*Lesson, error) {
	number, err := strconv.Atoi(text)
	isNumber := err == nil
	var known []string
	for _, lesson := range c {
		if isNumber && lesson.Number == number || lesson.Name == text {
			return lesson, nil
		}
		known = append(known, fmt.Sprint(lesson.Number, " ", lesson.Name))
	}
	return nil, fmt.Errorf("got the lesson %q, want the number or the name of one of these: %s", text, strings.Join(known, ", "))
}

// HasName reports whether a lesson has that name.
func (c Course) HasName(name string) bool {
	return slices.ContainsFunc(c, func(lesson *Lesson) bool { return lesson.Name == name })
}

// after returns the lesson that follows one of the course, or nil.
func (c Course) after(lesson *Lesson) *Lesson {
	if next := slices.Index(c, lesson) + 1; next < len(c) {
		return c[next]
	}
	return nil
}
