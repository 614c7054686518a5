// The key of leases. It comes before the migrations, since they run under a lease.
CREATE CONSTRAINT lease_name IF NOT EXISTS FOR (lease:_Lease) REQUIRE lease.name IS UNIQUE
