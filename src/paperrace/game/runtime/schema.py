"""The tables, and how an older database is brought up to date."""

import sqlite3

from paperrace.core.errors import BadInput

MIGRATIONS = (
    """
    CREATE TABLE tracks (
        id TEXT PRIMARY KEY,
        document TEXT NOT NULL,
        kept INTEGER NOT NULL,
        used REAL NOT NULL
    );
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        awake INTEGER NOT NULL,
        track TEXT NOT NULL REFERENCES tracks,
        state TEXT NOT NULL
    );
    CREATE TABLE members (
        owner TEXT NOT NULL,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        PRIMARY KEY (owner, room)
    );
    CREATE INDEX members_by_room ON members (room);
    """,
    """
    CREATE TABLE players (
        owner TEXT NOT NULL,
        id TEXT NOT NULL,
        name TEXT NOT NULL,
        car INTEGER NOT NULL,
        help TEXT NOT NULL,
        PRIMARY KEY (owner, id)
    );
    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        challenge TEXT NOT NULL,
        owner TEXT NOT NULL,
        player TEXT NOT NULL,
        number INTEGER NOT NULL,
        track TEXT NOT NULL REFERENCES tracks,
        document TEXT NOT NULL,
        UNIQUE (challenge, owner, player, number)
    );
    CREATE INDEX results_by_owner ON results (owner);
    CREATE TABLE contests (id TEXT PRIMARY KEY, maker TEXT NOT NULL, document TEXT NOT NULL);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
        owner TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        car INTEGER NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        UNIQUE (contest, owner, player)
    );
    CREATE TABLE my_tracks (
        owner TEXT NOT NULL,
        track TEXT NOT NULL REFERENCES tracks,
        added REAL NOT NULL,
        PRIMARY KEY (owner, track)
    );
    CREATE TABLE short_references (
        reference TEXT PRIMARY KEY,
        track TEXT NOT NULL UNIQUE REFERENCES tracks
    );
    CREATE TABLE links (
        owner TEXT PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        remembered TEXT NOT NULL
    );
    CREATE TABLE devices (device TEXT PRIMARY KEY, owner TEXT NOT NULL);
    -- Version 1 did not say who drew a track, but it knows who raced on one.
    INSERT INTO my_tracks SELECT owner, track, max(updated) FROM members
        JOIN rooms ON room = rooms.id JOIN tracks ON track = tracks.id
        WHERE kept GROUP BY owner, track;
    """,
    """
    -- `updated` is by the computer's clock, for people to read. These two are in game time.
    CREATE TABLE game_time (id INTEGER PRIMARY KEY, seen REAL NOT NULL);
    ALTER TABLE rooms ADD COLUMN touched REAL NOT NULL DEFAULT 0;
    UPDATE rooms SET touched = updated;
    """,
    """
    -- What lists need of a room. `phase` is null until the loader has read an older room.
    ALTER TABLE rooms ADD COLUMN phase TEXT;
    ALTER TABLE rooms ADD COLUMN listed INTEGER;
    ALTER TABLE rooms ADD COLUMN awaited TEXT;
    ALTER TABLE rooms ADD COLUMN challenge TEXT;
    ALTER TABLE rooms ADD COLUMN player TEXT;
    ALTER TABLE rooms ADD COLUMN card TEXT;
    CREATE INDEX unread_rooms ON rooms (id) WHERE phase IS NULL;
    CREATE INDEX rooms_by_track ON rooms (track);
    CREATE INDEX results_by_track ON results (track);
    CREATE INDEX my_tracks_by_track ON my_tracks (track);
    -- A `former` member has left the lobby, which may still name them.
    ALTER TABLE members ADD COLUMN role TEXT NOT NULL DEFAULT 'driver';
    ALTER TABLE members ADD COLUMN away INTEGER NOT NULL DEFAULT 0;

    ALTER TABLE my_tracks ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
    UPDATE my_tracks SET bytes = (SELECT length(document) FROM tracks WHERE id = track);
    -- Whoever stored it first. An empty one is unknown, so that nobody can delete the track.
    ALTER TABLE tracks ADD COLUMN maker TEXT;
    UPDATE tracks SET maker = coalesce(
        (SELECT owner FROM my_tracks WHERE track = id ORDER BY added, rowid LIMIT 1), ''
    ) WHERE kept;
    CREATE INDEX tracks_by_maker ON tracks (maker);

    -- It rises with every change to a contest's table, whatever makes that change.
    ALTER TABLE contests ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
        UPDATE contests SET revision = revision + 1 WHERE id = new.contest;
    END;
    CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN
        UPDATE contests SET revision = revision + 1 WHERE id = new.contest;
    END;
    CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN
        UPDATE contests SET revision = revision + 1 WHERE id = old.contest;
    END;
    CREATE TRIGGER result_added AFTER INSERT ON results WHEN new.challenge LIKE 'link/%' BEGIN
        UPDATE contests SET revision = revision + 1
        WHERE id = substr(new.challenge, 6, instr(substr(new.challenge, 6), '/') - 1);
    END;
    CREATE TRIGGER result_deleted AFTER DELETE ON results WHEN old.challenge LIKE 'link/%' BEGIN
        UPDATE contests SET revision = revision + 1
        WHERE id = substr(old.challenge, 6, instr(substr(old.challenge, 6), '/') - 1);
    END;

    CREATE TABLE health_probe (id INTEGER PRIMARY KEY, noise BLOB NOT NULL);
    """,
    """
    ALTER TABLE contests RENAME TO challenges;
    ALTER TABLE entries RENAME COLUMN contest TO challenge;
    ALTER TABLE results RENAME COLUMN challenge TO course_key;
    ALTER TABLE rooms RENAME COLUMN challenge TO tag;
    UPDATE challenges SET document =
        json_set(json_remove(document, '$.tries'), '$.attempts', json_extract(document, '$.tries'));
    UPDATE results SET document =
        json_set(json_remove(document, '$.challenge'), '$.course_key', course_key);
    UPDATE rooms SET state = json_set(
        state,
        '$.tag', json_object(
            'key', json_extract(state, '$.attempt.challenge'),
            'player', json_extract(state, '$.attempt.player'),
            'notes', json_remove(
                json_extract(state, '$.attempt'), '$.challenge', '$.player', '$.ghost', '$.review'
            )
        ),
        '$.review', json(json_type(state, '$.attempt.review')),
        '$.ghost', json_object('name', '', 'path', json_extract(state, '$.attempt.ghost'))
    ) WHERE json_type(state, '$.attempt') = 'object';
    UPDATE rooms SET state = json_remove(state, '$.ghost')
        WHERE json_array_length(state, '$.ghost.path') = 0;
    UPDATE rooms SET state = json_set(state, '$.guided', json('true'))
        WHERE json_type(state, '$.lesson') = 'text';
    """,
    """
    CREATE TABLE rosters (owner TEXT PRIMARY KEY, document TEXT NOT NULL);
    CREATE TABLE picks (device TEXT PRIMARY KEY, player TEXT NOT NULL);
    INSERT INTO rosters SELECT owner, json_object('players', json_group_object(
        id, json_object('id', id, 'name', name, 'car', car, 'help', help)
    )) FROM players GROUP BY owner;
    DROP TABLE players;

    -- A list that came from a browser may name a track that is not stored yet.
    CREATE TABLE class_lists (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        track TEXT NOT NULL,
        rules TEXT NOT NULL,
        challenge TEXT REFERENCES challenges ON DELETE SET NULL,
        UNIQUE (challenge, track)
    );
    CREATE INDEX class_lists_by_owner ON class_lists (owner);
    CREATE TABLE laps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        list TEXT NOT NULL REFERENCES class_lists ON DELETE CASCADE,
        name TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        mark TEXT
    );
    CREATE INDEX laps_by_list ON laps (list);
    CREATE TEMP TABLE paper AS
        SELECT entries.id AS entry, challenge, name, track, document FROM entries
        JOIN results USING (owner, player) WHERE owner LIKE 'paper/%' AND NOT removed
        AND results.id IN (SELECT max(id) FROM results GROUP BY course_key, owner, player)
        -- Database 3 withdrew a lap by adding one that did not finish.
        AND json_extract(document, '$.drive.rounds');
    INSERT INTO class_lists
        SELECT lower(hex(randomblob(6))), maker, json_extract(document, '$.title'), track,
            json_extract(document, '$.rules'), id
        FROM (SELECT DISTINCT challenge, track FROM paper) JOIN challenges ON challenge = id;
    INSERT INTO laps (list, name, start, moves, mark)
        SELECT id, paper.name, trim(json_extract(document, '$.drive.start'), '[]'),
            replace(trim(json_extract(document, '$.drive.moves'), '[]'), '],[', ' '),
            json_object(
                'drive', json_extract(document, '$.drive'),
                'status', 'finished',
                -- Each crash had cost one turn.
                'crashes', json_extract(document, '$.drive.rounds')
                    - json_array_length(document, '$.drive.moves')
            )
        FROM paper JOIN class_lists USING (challenge, track) ORDER BY entry;
    DROP TABLE paper;
    DELETE FROM results WHERE owner LIKE 'paper/%';
    DELETE FROM entries WHERE owner LIKE 'paper/%';

    CREATE TRIGGER list_changed AFTER UPDATE ON class_lists BEGIN
        UPDATE challenges SET revision = revision + 1 WHERE id IN (old.challenge, new.challenge);
    END;
    CREATE TRIGGER list_deleted AFTER DELETE ON class_lists BEGIN
        UPDATE challenges SET revision = revision + 1 WHERE id = old.challenge;
    END;
    CREATE TRIGGER lap_added AFTER INSERT ON laps BEGIN
        UPDATE challenges SET revision = revision + 1
        WHERE id = (SELECT challenge FROM class_lists WHERE id = new.list);
    END;
    CREATE TRIGGER lap_changed AFTER UPDATE ON laps BEGIN
        UPDATE challenges SET revision = revision + 1
        WHERE id = (SELECT challenge FROM class_lists WHERE id = new.list);
    END;
    CREATE TRIGGER lap_deleted AFTER DELETE ON laps BEGIN
        UPDATE challenges SET revision = revision + 1
        WHERE id = (SELECT challenge FROM class_lists WHERE id = old.list);
    END;
    """,
)
"""Only ever add to the end. `user_version` counts those that a database has had."""

TRACKS_IN_USE = """
    SELECT track FROM rooms UNION ALL SELECT track FROM results
    UNION ALL SELECT track FROM my_tracks UNION ALL SELECT track FROM class_lists
    UNION ALL SELECT value FROM challenges, json_each(challenges.document, '$.track_ids')
"""
"""A new table that names tracks must be added here, or they will be purged."""


def migrate(db: sqlite3.Connection, name: object) -> None:
    """A newer database is refused untouched. `name` is what to call it then."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise BadInput(
            "newer-database", "{path} was written by a newer paperrace. Update it.", path=name
        )
    db.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN; {script} PRAGMA user_version={number}; COMMIT;")
