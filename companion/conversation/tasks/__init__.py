"""Work that has to ask as it goes: how a task and its forms run, and the tasks that several places share."""
