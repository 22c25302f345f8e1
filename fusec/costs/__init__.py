"""What a group costs, and which versions are best for it. Every pass that chooses asks here."""
