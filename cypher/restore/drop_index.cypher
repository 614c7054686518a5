// Nothing is staged any more.
DROP INDEX staged_key IF EXISTS
