"""The adapter for ROS robots, through rosbridge."""
