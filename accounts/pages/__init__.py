"""The pages under /account/, most of them django-allauth's."""
