package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// errQuit is the user's wish to stop, or the end of their input.
var errQuit = errors.New("quit")

// A dialogue asks a person, line by line.
type dialogue struct {
	sys     *System
	answers *bufio.Scanner
}

func newDialogue(sys *System) *dialogue {
	return &dialogue{sys: sys, answers: bufio.NewScanner(sys.Stdin)}
}

func (d *dialogue) ask(question string) (string, error) {
	fmt.Fprint(d.sys.Stderr, question+" ")
	if !d.answers.Scan() {
		fmt.Fprintln(d.sys.Stderr)
		return "", errQuit
	}
	answer := strings.ToLower(strings.TrimSpace(d.answers.Text()))
	if answer == "q" || answer == "quit" {
		return "", errQuit
	}
	return answer, nil
}

// confirm asks until the answer is yes or no. Enter gives the usual one.
func (d *dialogue) confirm(question string, usual bool) (bool, error) {
	choices := " [y/N]"
	if usual {
		choices = " [Y/n]"
	}
	for {
		switch answer, err := d.ask(question + choices); {
		case err != nil:
			return false, err
		case answer == "":
			return usual, nil
		case answer == "y", answer == "yes", answer == "n", answer == "no":
			return answer[0] == 'y', nil
		}
	}
}

// chooseItems switches items on and off until the user accepts them.
func (d *dialogue) chooseItems(list itemList) error {
	fmt.Fprintln(d.sys.Stderr, "To switch entries on or off, type their numbers, such as 3 7-9.")
	for {
		switch answer, err := d.ask("Add the entries marked [x]? [Y/n/numbers]"); {
		case err != nil, answer == "n", answer == "no":
			return errQuit
		case answer == "", answer == "y", answer == "yes":
			return nil
		default:
			indexes, err := parseNumbers(answer, len(list.Items))
			if err != nil {
				d.sys.tell("%v", err)
			}
			for _, i := range indexes {
				list.Items[i].Chosen = !list.Items[i].Chosen
				list.showItem(i)
			}
		}
	}
}

// parseNumbers returns the indexes that numbers and ranges name, each once. One mistake voids them all.
func parseNumbers(answer string, count int) ([]int, error) {
	var indexes []int
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first < 1 || last < first || last > count {
			return nil, fmt.Errorf("%.40q is not a number or range from 1 to %d, so nothing was switched", word, count)
		}
		for n := first; n <= last; n++ {
			indexes = append(indexes, n-1)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes), nil
}
