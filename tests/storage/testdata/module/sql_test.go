package storage

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite"
)

func open(t *testing.T) *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "test.db"))
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// Values are stored as text, the zero value of an enum as NULL, and all read back as they were.
func TestRowsComeBack(t *testing.T) {
	type task struct {
		status Status
		perm   Perm
		wide   Wide
	}
	db := open(t)
	_, err := db.Exec("CREATE TABLE task (id INTEGER, status TEXT, perm TEXT NOT NULL, wide TEXT)")
	must(t, err)
	for id, c := range []struct {
		task
		stored string
	}{
		{task{status: StatusInProgress, perm: PermRead | 0x80, wide: WideFar}, "'in_progress' 'read|0x80' 'far'"},
		{task{}, "NULL '' ''"},
	} {
		_, err := db.Exec("INSERT INTO task VALUES (?, ?, ?, ?)", id, c.status, c.perm, c.wide)
		must(t, err)
		const query = "SELECT status, perm, wide, printf('%Q %Q %Q', status, perm, wide) FROM task WHERE id = ?"
		back := task{status: StatusDone, perm: PermWrite, wide: WideNear} // Scan must overwrite these
		var stored string
		must(t, db.QueryRow(query, id).Scan(&back.status, &back.perm, &back.wide, &stored))
		expect(t, back, c.task)
		expect(t, stored, c.stored)
	}

	// The number 2 is not a row.
	_, err = db.Exec("INSERT INTO task VALUES (9, ?, '', '')", Status(2))
	expect(t, errors.Is(err, ErrInvalidStatus), true)
}

// Scan accepts text, bytes, integers and NULL.
func TestScanTakesWhatColumnsHold(t *testing.T) {
	db := open(t)
	for value, want := range map[string]Status{
		"'started'": StatusInProgress, "CAST('done' AS BLOB)": StatusDone, "3": StatusInProgress, "NULL": 0, "''": 0,
	} {
		status := StatusNew
		must(t, db.QueryRow("SELECT "+value).Scan(&status))
		expect(t, status, want)
	}
	for value, want := range map[string]Perm{"'all'": PermAll, "132": PermRead | 0x80, "NULL": 0} {
		perm := PermWrite
		must(t, db.QueryRow("SELECT "+value).Scan(&perm))
		expect(t, perm, want)
	}
	var nullable sql.Null[Status]
	must(t, db.QueryRow("SELECT 'done'").Scan(&nullable))
	expect(t, nullable, sql.Null[Status]{V: StatusDone, Valid: true})
}

// Anything else is an error, and leaves the value as it was.
func TestScanRefusesTheRest(t *testing.T) {
	db := open(t)
	for _, value := range []string{"'closed'", "65537", "-1", "1.0"} {
		status, perm := StatusDone, PermWrite
		if err := db.QueryRow("SELECT " + value).Scan(&status); !errors.Is(err, ErrInvalidStatus) {
			t.Errorf("a Status from %s: %v", value, err)
		}
		if err := db.QueryRow("SELECT " + value).Scan(&perm); !errors.Is(err, ErrInvalidPerm) {
			t.Errorf("a Perm from %s: %v", value, err)
		}
		expect(t, status, StatusDone)
		expect(t, perm, PermWrite)
	}
}
