"""The library's format. Its version is the number of migrations that have been applied.

Never edit a migration that has been released: add one, and a stored library to the tests.
"""

APPLICATION_ID = 0x666E7467  # "fntg"

MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # Folders and files that the user scanned, and the drives that were met on the way.
        """CREATE TABLE places (
            path BLOB PRIMARY KEY,
            remembered INTEGER NOT NULL DEFAULT 0,
            mount INTEGER NOT NULL DEFAULT 0
        )""",
        # A font is what labels belong to. It outlives its files for as long as it has labels.
        """CREATE TABLE fonts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            family TEXT NOT NULL,
            style TEXT NOT NULL
        )""",
        """CREATE TABLE fingerprints (
            id INTEGER PRIMARY KEY,
            font INTEGER NOT NULL REFERENCES fonts ON DELETE CASCADE,
            size REAL NOT NULL,
            kin TEXT NOT NULL,
            name TEXT NOT NULL,
            version TEXT NOT NULL,
            variable INTEGER NOT NULL,
            shape BLOB NOT NULL
        )""",
        "CREATE INDEX fingerprints_by_kin ON fingerprints (kin, size)",
        "CREATE INDEX fingerprints_by_font ON fingerprints (font)",
        """CREATE TABLE labels (
            font INTEGER NOT NULL REFERENCES fonts,
            tag TEXT NOT NULL,
            given INTEGER NOT NULL,
            PRIMARY KEY (font, tag)
        ) WITHOUT ROWID""",
        # All below can be made again by a scan.
        """CREATE TABLE files (
            id INTEGER PRIMARY KEY,
            path BLOB NOT NULL UNIQUE,
            stamp TEXT NOT NULL,
            reason TEXT
        )""",
        """CREATE TABLE faces (
            file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
            font INTEGER NOT NULL,
            fingerprint INTEGER NOT NULL,
            key TEXT NOT NULL,
            number INTEGER NOT NULL,
            axes TEXT NOT NULL,
            family TEXT NOT NULL,
            style TEXT NOT NULL,
            postscript_name TEXT NOT NULL,
            version TEXT NOT NULL,
            weight REAL NOT NULL,
            width REAL NOT NULL,
            italic INTEGER NOT NULL,
            script TEXT NOT NULL,
            features TEXT NOT NULL,
            coverage BLOB NOT NULL
        )""",
        "CREATE INDEX faces_by_file ON faces (file, key, font)",
        "CREATE TABLE models (key TEXT PRIMARY KEY, used REAL NOT NULL)",
        """CREATE TABLE predictions (
            model TEXT NOT NULL,
            key TEXT NOT NULL,
            scores BLOB NOT NULL,
            embedding BLOB NOT NULL,
            UNIQUE (model, key)
        )""",
    ],
    [
        "CREATE TABLE watched (path BLOB PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE collections (name TEXT PRIMARY KEY) WITHOUT ROWID",
        # Like a label, a seat in a collection keeps its font known when the files have gone.
        """CREATE TABLE members (
            font INTEGER NOT NULL REFERENCES fonts,
            collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE ON UPDATE CASCADE,
            position INTEGER NOT NULL,
            whole_family INTEGER NOT NULL,
            PRIMARY KEY (font, collection)
        ) WITHOUT ROWID""",
        "ALTER TABLE faces ADD COLUMN about TEXT NOT NULL DEFAULT '{}'",
        "ALTER TABLE faces ADD COLUMN proportions BLOB NOT NULL DEFAULT x''",
        # One whole scan reads these from every file, and finds the folders to watch.
        "UPDATE files SET stamp = ''",
        "REPLACE INTO state SELECT 'restored', value FROM state"
        " WHERE name IN ('faces', 'installed')",
    ],
]
