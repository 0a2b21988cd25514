CREATE TABLE IF NOT EXISTS books (id INTEGER PRIMARY KEY, title TEXT, author TEXT);
CREATE TABLE IF NOT EXISTS readers (
    id INTEGER PRIMARY KEY, handle TEXT UNIQUE, password_hash TEXT, email TEXT
);
CREATE TABLE IF NOT EXISTS visits (
    id INTEGER PRIMARY KEY,
    key TEXT UNIQUE,
    reader INTEGER REFERENCES readers,
    seen REAL
);
CREATE TABLE IF NOT EXISTS listed (
    visit INTEGER REFERENCES visits ON DELETE CASCADE,
    book INTEGER REFERENCES books,
    PRIMARY KEY (visit, book)
);
INSERT OR IGNORE INTO books VALUES
    (1, 'Middlemarch', 'George Eliot'),
    (2, 'Kokoro', 'Natsume Soseki'),
    (3, 'The Mill on the Floss', 'George Eliot');
