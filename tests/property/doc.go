// Package property holds rulec to its promises on random, faulty and extreme rules.
package property
